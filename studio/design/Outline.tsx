// The game's items, by kind.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { samePath } from "../edit/toml";
import type { Section } from "../engine/protocol";
import { isKitFile } from "../kit/files";
import { SearchBox } from "../ui/controls";
import { attempt } from "../ui/notices";
import { count } from "../ui/words";
import { moveItem, nounOf } from "./actions";
import { type Design, type Located, spotOf } from "./design";
import { askToAdd, askToDelete, askToRename, askWhatToAdd } from "./ItemDialogs";
import { type Entry, groupsOf, headingOf, keysOf, nameKey } from "./items";

const mostListed = 30;

function Badge({ notes }: { notes: Located[] }): VNode | null {
  const own = notes.filter(({ finding }) => finding.severity !== "note");
  const severity = own.some(({ finding }) => finding.severity === "error") ? "error" : "warning";
  return own.length === 0 ? null : (
    <span class={`badge ${severity}`} title={count(own.length, "finding")}>
      {own.length}
    </span>
  );
}

function EntryRow({ design, entry }: { design: Design; entry: Entry }): VNode {
  const onKeyDown = (event: KeyboardEvent): void => {
    const by = ({ ArrowUp: -1, ArrowDown: 1 } as const)[event.key];
    if (by && event.altKey) moveItem(design, entry, by);
    else if (event.key === "F2") attempt(askToRename(design, entry));
    else if (event.key === "Delete") attempt(askToDelete(design, [entry]));
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  return (
    <li>
      <button
        aria-current={design.entry.value === entry}
        onClick={() => (design.chosen.value = entry)}
        onKeyDown={onKeyDown}
      >
        <span>{entry.title}</span>
        <Badge notes={design.findingsAt(entry)} />
      </button>
    </li>
  );
}

function SectionList({
  design,
  section: { name },
  query,
}: {
  design: Design;
  section: Section;
  query: string;
}): VNode | null {
  const { path } = design.chosen.value;
  const [entries, sheets] = [design.entriesOf(name), design.sheetsOf(name)];
  const fromRows =
    sheets.length > 0
      ? (design.session.outline.value?.items ?? []).filter(
          ({ section, place }) => section === name && place && !isKitFile(place.file),
        )
      : [];
  const matches = ({ title, id }: { title: string; id: string }): boolean => nameKey(`${title} ${id}`).includes(query);
  const [own, others] = [entries.filter(matches), fromRows.filter(matches)];
  const total = entries.length + fromRows.length;
  const isOpen = query !== "" || path[0] === name;
  if (query ? own.length + others.length === 0 : total + sheets.length === 0 && !isOpen) return null;
  const start = Math.max(
    0,
    Math.min(own.findIndex((entry) => entry === design.entry.value) - mostListed / 2, own.length - mostListed),
  );
  const sheetFiles = sheets
    .map((spot) => design.node({ ...spot, path: [name, "file"] }))
    .map((node) => node?.kind === "scalar" && node.text);
  const notes = design.findings.value.filter(
    (note) => note.path[0] === name || (sheetFiles.includes(note.file) && !isKitFile(note.file)),
  );
  const choose = (): void =>
    void (design.chosen.value = (total === 1 && path[0] !== name && entries[0]) || { file: "", path: [name] });
  return (
    <li>
      <div class="kind">
        <button aria-current={samePath(path, [name])} aria-expanded={isOpen} onClick={choose}>
          <span>
            {headingOf(name)} <small>{total}</small>
          </span>
          {!isOpen && <Badge notes={notes} />}
        </button>
        <button
          class="plus"
          aria-label={`Add ${nounOf(design, name)}`}
          title={`Add ${nounOf(design, name)}`}
          onClick={() => attempt(askToAdd(design, name))}
        >
          +
        </button>
      </div>
      {isOpen && (
        <ul class="inner">
          {own.slice(start, start + mostListed).map((entry) => (
            <EntryRow key={`${entry.file} ${entry.id || entry.path[1]}`} design={design} entry={entry} />
          ))}
          {others.slice(0, mostListed).map(({ id, title, place }) => (
            <li key={id}>
              <button onClick={() => place && design.reveal(spotOf(design.files.peek(), place))}>{title}</button>
            </li>
          ))}
          {Math.max(own.length, others.length) > mostListed && (
            <li>
              <button onClick={() => (design.chosen.value = { file: "", path: [name] })}>All {total}…</button>
            </li>
          )}
        </ul>
      )}
    </li>
  );
}

/** Up and Down go from line to line. */
function walk(event: KeyboardEvent): void {
  const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const lines = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>("li button:not(.plus)")];
  const next = by && lines[lines.indexOf(event.target as HTMLElement) + by];
  if (!next) return;
  event.preventDefault();
  next.focus();
}

export function Outline({ design }: { design: Design }): VNode {
  const { reference } = design;
  void design.entries.value;
  const [typed, list, chosen] = [useSignal(""), useRef<HTMLDivElement>(null), design.chosen.value];
  const query = nameKey(typed.value);
  useEffect(() => list.current?.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest" }), [chosen]);
  // Tab stops at one line, and the arrows reach the others. Add… does what each + does.
  useLayoutEffect(() => {
    const lines = [...(list.current?.querySelectorAll("button") ?? [])];
    const stop = lines.find((line) => line.ariaCurrent === "true") ?? lines[0];
    for (const line of lines) line.tabIndex = line === stop ? 0 : -1;
  });
  const settings = keysOf(reference, reference.roots.kit).filter(
    ({ name, inner }) => inner && !reference.sections.some((section) => section.name === name),
  );
  const setting = (name: string): VNode => (
    <li key={name}>
      <button aria-current={chosen.path[0] === name} onClick={() => (design.chosen.value = { file: "", path: [name] })}>
        <span>{headingOf(name)}</span>
        <Badge notes={design.findings.value.filter(({ path }) => path[0] === name)} />
      </button>
    </li>
  );
  const has = ({ name }: Section): boolean =>
    chosen.path[0] === name || design.entriesOf(name).length + design.sheetsOf(name).length > 0;
  return (
    <nav class="outline" aria-label="Outline">
      <div class="line">
        <button class="main" onClick={() => attempt(askWhatToAdd(design))}>
          Add…
        </button>
        <SearchBox label="Find an item" placeholder="Find" query={typed} />
      </div>
      <div class="scrolls" ref={list} onKeyDown={walk}>
        {!query && <ul>{settings.slice(0, 1).map(({ name }) => setting(name))}</ul>}
        {groupsOf(reference).map(
          ({ title, sections }) =>
            sections.some(has) && (
              <div key={title}>
                {!query && <h2>{title}</h2>}
                <ul>
                  {sections.map((section) => (
                    <SectionList key={section.name} {...{ design, section, query }} />
                  ))}
                </ul>
              </div>
            ),
        )}
        {!query && <h2>Wording</h2>}
        {!query && <ul>{settings.slice(1).map(({ name }) => setting(name))}</ul>}
      </div>
    </nav>
  );
}
