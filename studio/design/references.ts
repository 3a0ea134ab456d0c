// Finds every reference to an item, led by the engine's tables of keys, and changes them when it is renamed.
import { type Change, difference } from "../edit/changes";
import { setCells } from "../edit/csv";
import { csvIn, type Draft, textIn, tomlIn } from "../edit/draft";
import { childOf, childrenOf, itemsOf, type Node, type Path, textOf, type Toml } from "../edit/toml";
import { TomlEdit } from "../edit/tomlEdit";
import type { Item, Key, Reference } from "../engine/protocol";
import { extensionOf, type Files, houseRules, isKitFile, isSheet } from "../kit/files";
import { type Entry, holdsBlocks, keysOf, mainKey, type Named, nameKey, type Spot, topKey } from "./items";
import { Mentions, type Renaming, type Surroundings } from "./mentions";

const axis = /^(\s*(\w+)\s+in\s+)(.+)$/s;
const statReaders = ["units", "unit_types", "weapons", "stats", "tracks", "decks", "counters"];

/** The sections whose items a key's values name. A side stands for all its units. */
function sectionsNamedBy(key: Key | undefined): string[] {
  if (key?.type === "audience") return ["sides", "players"];
  if (key?.type === "icon") return ["icons"];
  const sections = key?.section.split(" ").filter(Boolean) ?? [];
  return sections.includes("units") ? [...sections, "sides"] : sections;
}

function surroundingsOf(section: string, item: Node): Surroundings {
  const declared = ["inputs", "rows", "columns"].flatMap((name) => itemsOf(childOf(item, name)).map(textOf));
  const locals = section === "tables" ? [] : declared.map((text) => axis.exec(text)?.[2] ?? text.trim());
  return { locals, readsStats: statReaders.includes(section) };
}

/** A walk over one TOML file, which sets each value that it would write otherwise. */
class Walk {
  readonly edit: TomlEdit;
  readonly found: Path[] = [];
  private around: Surroundings = { locals: [], readsStats: false };

  constructor(
    toml: Toml,
    private readonly reference: Reference,
    private readonly mentions: Mentions,
  ) {
    this.edit = new TomlEdit(toml);
    for (const [name, section] of childrenOf(toml.root)) {
      const key = topKey(reference, String(name));
      if (!reference.sections.some((other) => other.name === name)) this.value(section, [name], key);
      else for (const [step, item] of childrenOf(section)) this.item(item, [name, step], key);
    }
  }

  private item(node: Node, path: Path, section: Key | undefined): void {
    this.around = surroundingsOf(String(path[0]), node);
    const keys = keysOf(this.reference, section?.inner);
    const isDefault = node.kind !== "table" && !!section?.beside;
    if (isDefault)
      this.value(
        node,
        path,
        keys.find(({ name }) => name === path[1]),
      );
    else if (node.kind === "table") this.fields(node, path, keys);
  }

  private fields(node: Node, path: Path, keys: Key[]): void {
    for (const [step, inner] of childrenOf(node))
      this.value(
        inner,
        [...path, step],
        keys.find(({ name }) => name === step),
      );
  }

  private value(node: Node, path: Path, key: Key | undefined): void {
    const inner = keysOf(this.reference, key?.inner);
    if (node.kind === "list") node.items.forEach((item, i) => this.value(item, [...path, i], key));
    else if (node.kind === "scalar") this.scalar(node.text, path, key);
    else if (key?.inner && !key.by_name) this.fields(node, path, inner);
    else {
      const named = { stats: ["stats"], limits: ["unit_types"], packs: ["sides", "players"] }[key?.name ?? ""] ?? [];
      for (const [step, child] of node.entries) {
        const name = this.mentions.prose(this.mentions.name(step, named), this.around);
        if (name !== step) this.note([...path, step]).rename([...path, step], name);
        if (child.kind === "table") this.fields(child, [...path, step], inner);
        else this.value(child, [...path, step], key?.name === "packs" ? key : undefined);
      }
    }
  }

  private scalar(text: string, path: Path, key: Key | undefined): void {
    const fresh = this.rewritten(text, path, key);
    if (fresh !== text) this.note(path).set(path, fresh);
  }

  private rewritten(text: string, path: Path, key: Key | undefined): string {
    const { mentions, around } = this;
    const [, start = "", , values] = (["inputs", "rows", "columns"].includes(key?.name ?? "") && axis.exec(text)) || [];
    const isCoordinate =
      path[0] === "diagrams" &&
      typeof path.at(-1) === "number" &&
      (key?.name === "at" || typeof path.at(-2) === "number");
    if (values && path[0] !== "tables") return start + mentions.steps(values, { ...around, locals: [] });
    if (key?.type === "steps" || isCoordinate) return mentions.steps(text, around);
    if (holdsBlocks(key) && /^[\w-]+$/.test(text)) return mentions.shown(text);
    if (key?.name === "packs") return text.replace(/(?<=^\w+-)\w+/, (id) => mentions.shown(id));
    const main = key?.type === "list" ? mainKey(keysOf(this.reference, key.inner)) : undefined;
    return mentions.prose(mentions.names(text, sectionsNamedBy(main?.section ? main : key)), around);
  }

  private note(path: Path): TomlEdit {
    this.found.push(path);
    return this.edit;
  }
}

/** What each column of a spreadsheet names, going by the keys of whatever reads the file. */
function columnSections(files: Files, reference: Reference, file: string, header: string[]): string[][] {
  const sections = header.map((): string[] => []);
  const read = (reader: Node, keys: Key[]): void => {
    if (textOf(childOf(reader, "file")) !== file) return;
    const mapped = childrenOf(childOf(reader, "columns"));
    const all = [
      ...keys.flatMap((key) => (key.type === "list" ? keysOf(reference, key.inner) : [])),
      ...keys,
    ].reverse();
    header.forEach((heading, i) => {
      const given = mapped.find(([, columns]) =>
        itemsOf(columns).some((column) => nameKey(textOf(column)).includes(nameKey(heading))),
      );
      const name = String(given?.[0] ?? nameKey(heading).replace(/^(special )?rules$/, "abilities"));
      sections[i]?.push(...sectionsNamedBy(all.find((key) => key.name === name)));
    });
  };
  for (const [name, section] of [...files].flatMap(([path, bytes]) =>
    isKitFile(path) ? childrenOf(tomlIn(bytes)?.root) : [],
  )) {
    const keys = keysOf(reference, topKey(reference, String(name))?.inner);
    read(section, keys);
    for (const [step, item] of childrenOf(section)) {
      const isOptions = step === "options" && header.findIndex((heading) => nameKey(heading) === "unit");
      read(item, isOptions === false ? keys : keysOf(reference, keys.find((key) => key.name === step)?.inner));
      if (isOptions !== false && textOf(childOf(item, "file")) === file) sections[isOptions]?.push(String(name));
    }
  }
  return sections;
}

export interface Rewriting {
  /** Each place that changes. */
  spots: Spot[];
  changes: Map<string, Change[]>;
}

/** The rows of a spreadsheet, header first, as they would be after the renaming. */
export function renamedRows(
  files: Files,
  reference: Reference,
  renamings: Renaming[],
  file: string,
  rows: string[][],
): string[][] {
  const mentions = new Mentions(reference, renamings);
  const sections = columnSections(files, reference, file, rows[0] ?? []);
  const cell = (text: string, i: number): string =>
    mentions.prose(mentions.names(text, sections[i] ?? []), { locals: [], readsStats: true });
  return rows.map((row, i) => row.map(i === 0 ? (heading) => mentions.name(heading, ["stats"]) : cell));
}

export function rewriting(files: Files, reference: Reference, renamings: Renaming[]): Rewriting {
  const mentions = new Mentions(reference, renamings);
  const result: Rewriting = { spots: [], changes: new Map() };
  const note = (file: string, paths: Path[], changes: Change[]): void => {
    result.spots.push(...paths.map((path) => ({ file, path })));
    if (changes.length > 0) result.changes.set(file, changes);
  };
  const house = houseRules(files);
  for (const [file, bytes] of files) {
    const toml = isKitFile(file) || house.includes(file) ? tomlIn(bytes) : undefined;
    const csv = isSheet(file) ? csvIn(bytes) : undefined;
    const text = ["md", "markdown"].includes(extensionOf(file)) ? textIn(bytes) : undefined;
    if (toml) {
      const walk = new Walk(toml, reference, mentions);
      note(file, walk.found, walk.edit.changes());
    } else if (csv) {
      const rows = renamedRows(
        files,
        reference,
        renamings,
        file,
        csv.rows.map(({ cells }) => cells.map((cell) => cell.text)),
      );
      const changes = csv.rows.map((row, i) => setCells(csv, row, rows[i] ?? []));
      note(
        file,
        changes.flatMap((some, i) => (some.length > 0 ? [[i, 0]] : [])),
        changes.flat(),
      );
    } else if (text !== undefined) {
      const fresh = mentions.prose(text, { locals: [], readsStats: false });
      if (fresh !== text) note(file, [[]], [difference(text, fresh)]);
    }
  }
  return result;
}

type Known = Pick<Item, "section" | "id" | "title">;

/** With the units that take their ids from it: its numbered copies, and those of a side's roster. */
export function renamingsOf(entry: Named, newId: string, newTitle: string, all: Known[], written: Entry[]): Renaming[] {
  const { section, id, title } = entry;
  const unshown = ["constants", "stats", "terrain", "players", "unit_types", "icons", "forms", "tools", "references"];
  const rival = all.find((other) => other.id === id && !unshown.includes(other.section));
  const sides = all.filter((other) => other.section === "sides").map((side) => side.id);
  const pattern = {
    units: `^()${id}(_\\d+)$`,
    sides: `^()${id}(_.+)$`,
    unit_types: `^((?:${sides.join("|")})_)${id}((?:_no\\d+)?(?:_\\d+)?)$`,
  }[section];
  const isWritten = (unit: string): boolean =>
    written.some(
      (other) =>
        other.section === "units" &&
        (section !== "units" || other.id !== id) &&
        new RegExp(`^${other.id}(_\\d+)?$`).test(unit),
    );
  const units = all
    .filter((other) => other.section === "units")
    .flatMap((unit) => [unit.id, unit.id.replace(/_\d+$/, "")]);
  const derived = [...new Set(units)].flatMap((unit): Renaming[] => {
    const found = pattern && /^\w+$/.test(id) && !isWritten(unit) ? new RegExp(pattern).exec(unit) : null;
    return found
      ? [
          {
            section: "units",
            id: unit,
            newId: `${found[1]}${newId}${found[2]}`,
            title: "",
            newTitle: "",
            isShown: true,
          },
        ]
      : [];
  });
  return [{ section, id, newId, title, newTitle, isShown: !rival || rival.section === section }, ...derived];
}

export function renameReferences(draft: Draft, reference: Reference, renamings: Renaming[]): void {
  for (const [file, changes] of rewriting(draft.files, reference, renamings).changes) {
    if (extensionOf(file) === "toml") draft.changeToml(file, changes);
    else draft.change(file, changes);
  }
}

/** Changes the references, and the item itself wherever it is written: a house rule may restate it. */
export function rename(draft: Draft, reference: Reference, entry: Entry, renamings: Renaming[]): void {
  const [{ id, newId } = { id: "", newId: "" }] = renamings;
  renameReferences(draft, reference, renamings);
  if (id === newId) return;
  for (const file of [entry.file, ...houseRules(draft.files).filter((other) => tomlIn(draft.bytes(other)))]) {
    draft.edit(file, (edit) => {
      for (const [step, node] of childrenOf(childOf(edit.toml.root, entry.section))) {
        const isIt =
          file === entry.file
            ? step === entry.path[1]
            : id !== "" && (step === id || textOf(childOf(node, "id")) === id);
        if (isIt && typeof step === "string") edit.rename([entry.section, step], newId);
        else if (isIt) edit.set([entry.section, step, "id"], newId);
      }
    });
  }
}
