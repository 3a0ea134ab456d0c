// What can be done to an item as a whole. Each is one step of the history.
import { batch } from "@preact/signals";
import type { Draft } from "../edit/draft";
import { childOf, nodeAt, textOf } from "../edit/toml";
import { copied, swapped } from "../edit/tomlMoves";
import { isFields, type Value } from "../edit/values";
import { Refusal } from "../kit/files";
import { notify } from "../ui/notices";
import { plain } from "../ui/words";
import { type Design, isAt } from "./design";
import { type Entry, idFor, type Named, nameKey, sectionNamed, type Spot, topKey } from "./items";
import type { Renaming } from "./mentions";
import { rename, renamingsOf, rewriting } from "./references";
import { seedOf } from "./seeds";

export const nounOf = (design: Design, section: string): string =>
  section === "constants" ? "number" : (sectionNamed(design.reference, section)?.noun ?? section);

/** Gives where they now are. A listed item, such as a rule, has its id among its keys. */
export function putItems(
  design: Design,
  draft: Draft,
  section: string,
  items: [id: string, value: Value][],
  after?: Entry,
): Spot[] {
  const file = after?.file ?? design.fileFor(section);
  const holder = nodeAt(draft.toml(file).root, [section]);
  if (holder ? holder.kind !== "list" : topKey(design.reference, section)?.type !== "list") {
    draft.edit(file, (edit) => items.forEach(([id, value]) => edit.set([section, id], value)));
    return items.map(([id]) => ({ file, path: [section, id] }));
  }
  const index = after ? Number(after.path[1]) + 1 : holder?.kind === "list" ? holder.items.length : 0;
  const values = items.map(([id, value]) => (isFields(value) ? { id, ...value } : value));
  draft.edit(file, (edit) => edit.insert([section], index, values));
  return items.map((_, i) => ({ file, path: [section, index + i] }));
}

export function addItem(design: Design, section: string, title: string): void {
  const id = idFor(title, nounOf(design, section), design.takenIn(section));
  const current = design.entry.peek();
  const after = current?.section === section && typeof current.path[1] === "number" ? current : undefined;
  batch(() => {
    let made: Spot[] = [];
    if (
      design.change(
        (draft) => (made = putItems(design, draft, section, [[id, seedOf(design, section, title)]], after)),
      ) &&
      made[0]
    )
      design.reveal(made[0]);
  });
}

export function copyIn(design: Design, draft: Draft, entry: Entry): Spot {
  const { file, section, path, node } = entry;
  const id = idFor(`${entry.id || entry.title} copy`, nounOf(design, section), design.takenIn(section));
  const copy = [section, typeof path[1] === "number" ? path[1] + 1 : id];
  draft.changeToml(file, copied(draft.toml(file), path, id));
  draft.edit(file, (edit) => {
    if (childOf(node, "title")) edit.set([...copy, "title"], `${entry.title} (copy)`);
    if (childOf(node, "id")) edit.set([...copy, "id"], id);
  });
  return { file, path: copy };
}

export function copyItem(design: Design, entry: Entry): void {
  batch(() => {
    let copy: Spot = entry;
    if (design.change((draft) => (copy = copyIn(design, draft, entry)))) design.chosen.value = copy;
  });
}

export function swapIn(draft: Draft, a: Spot, b: Spot): void {
  const changes = swapped(draft.toml(a.file), a.path, draft.toml(b.file), b.path);
  if (!changes) throw new Refusal("These two are written in different ways, so change their order in the text.");
  if (a.file === b.file) return draft.changeToml(a.file, changes.flat());
  draft.changeToml(a.file, changes[0]);
  draft.changeToml(b.file, changes[1]);
}

export function neighbourOf(design: Design, entry: Entry, by: number): Entry | undefined {
  const all = design.entriesOf(entry.section);
  return all[all.indexOf(entry) + by];
}

export function moveItem(design: Design, entry: Entry, by: 1 | -1): void {
  const other = neighbourOf(design, entry, by);
  batch(() => {
    if (other && design.change((draft) => swapIn(draft, entry, other)))
      design.chosen.value = { file: other.file, path: typeof entry.path[1] === "number" ? other.path : entry.path };
  });
}

export function renamingsFor(design: Design, entry: Named, id: string, title: string): Renaming[] {
  const all = design.reference.sections.flatMap(({ name }) => design.namesOf(name));
  return renamingsOf(entry, id, title, all, design.entries.peek());
}

/** With no title, it prints as its id. */
export function renameIn(design: Design, draft: Draft, entry: Entry, id: string, title: string | undefined): void {
  const old = textOf(childOf(entry.node, "title"));
  if (entry.node.kind === "table" && title !== undefined && title !== old)
    draft.edit(entry.file, (edit) => edit.set([...entry.path, "title"], title || undefined));
  const isBuiltIn = entry.section === "terrain" && design.reference.motifs.some(({ name }) => name === entry.id);
  // Its id was all that said how to draw it.
  if (isBuiltIn && id !== entry.id && !childOf(entry.node, "like"))
    draft.edit(entry.file, (edit) => edit.set([...entry.path, "like"], entry.id));
  rename(draft, design.reference, entry, renamingsFor(design, entry, id, (title ?? old) || plain(id)));
}

export function renameItem(design: Design, entry: Entry, id: string, title: string | undefined): void {
  batch(() => {
    if (design.change((draft) => renameIn(design, draft, entry, id, title)) && typeof entry.path[1] === "string")
      design.chosen.value = { file: entry.file, path: [entry.section, id] };
  });
}

/** Renamings that change every mention, and so show where those are. */
export const probesFor = (design: Design, entry: Named): Renaming[] =>
  renamingsFor(design, entry, `${entry.id}_x`, `${nameKey(entry.title)} x`);

export function usesOf(design: Design, entry: Named): Spot[] {
  const { spots } = rewriting(design.files.peek(), design.reference, probesFor(design, entry));
  return spots.filter((spot) => !isAt(spot, entry));
}

export function removeIn(draft: Draft, spots: Spot[]): void {
  for (const file of new Set(spots.map((spot) => spot.file)))
    draft.edit(file, (edit) => spots.filter((spot) => spot.file === file).forEach(({ path }) => edit.remove(path)));
}

export function deleteItems(design: Design, entries: Entry[]): void {
  const [first] = entries;
  batch(() => {
    if (!first || !design.change((draft) => removeIn(draft, entries))) return;
    design.chosen.value = { file: first.file, path: [first.section] };
    notify(`Deleted ${entries.length > 1 ? `${entries.length} items` : first.title}. Undo brings it back.`);
  });
}
