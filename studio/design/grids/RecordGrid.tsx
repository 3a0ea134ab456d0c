// Grids of TOML's tables: a list within an item, such as a deck's cards, or all the items of a section.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { Draft } from "../../edit/draft";
import { itemsOf, startsWith } from "../../edit/toml";
import { copied } from "../../edit/tomlMoves";
import { type Fields, isFields, type Value } from "../../edit/values";
import type { Key } from "../../engine/protocol";
import { Refusal } from "../../kit/files";
import { attempt, notify } from "../../ui/notices";
import { copyIn, nounOf, putItems, removeIn, renameIn, swapIn } from "../actions";
import { type Design, isAt } from "../design";
import { type Control, Form } from "../forms/Field";
import { askToDelete } from "../ItemDialogs";
import { type Entry, entriesIn, faultOfId, headingOf, idFor } from "../items";
import { seedOf } from "../seeds";
import { Grid } from "./Grid";
import { Records } from "./records";
import { cellText, cellValue, type Column, coreOf, type Rows, type Written } from "./rows";

function columnTools(records: Records): Pick<Rows, "header" | "addColumn" | "spareColumns"> {
  return {
    header: (pasted) => records.header(pasted),
    spareColumns: records.spare,
    addColumn(heading) {
      const fault = records.addColumn(heading);
      if (fault) notify(fault);
    },
  };
}

export function RecordGrid({ slot, of, label }: Control): VNode {
  const { design, path, file } = slot;
  const records = new Records(design, of, itemsOf(slot.node), useSignal<string[]>([]));
  const count = records.nodes.length;
  const rows: Rows = {
    ...columnTools(records),
    label,
    count,
    columns: records.columns,
    spotOf: (row) => slot.at(row),
    text: (row, column) => records.text(row, column),
    cellAt(spot) {
      const row = spot.path[path.length];
      return isAt(spot, slot) && typeof row === "number"
        ? { row, column: records.columnAt(spot.path.slice(path.length + 1)) }
        : undefined;
    },
    write: (cells) =>
      slot.edit((edit) => {
        for (const cell of cells) if (cell.row < count) records.set(edit, [...path, cell.row], cell);
        edit.insert(path, count, records.withIds(records.fresh(cells)));
      }),
    insert: (row) => slot.edit((edit) => edit.insert(path, row, records.withIds([{}]))),
    copy: (row) => design.change((draft) => draft.changeToml(file, copied(draft.toml(file), [...path, row]))),
    remove: (some) =>
      design.change((draft) =>
        removeIn(
          draft,
          some.map((row) => slot.at(row)),
        ),
      ),
    swap: (a, b) => design.change((draft) => swapIn(draft, slot.at(a), slot.at(b))),
    removeColumn(column) {
      records.forget(column);
      slot.edit((edit) =>
        records.nodes.forEach((_, row) => edit.remove([...path, row, ...records.pathOf(column.name)])),
      );
    },
  };
  return (
    <Grid
      design={design}
      rows={rows}
      detail={(row) => <RowForm key={row} {...{ slot: slot.at(row), of, label: `Row ${row + 1}` }} />}
    />
  );
}

function RowForm({ slot, of, label }: Control): VNode {
  const name = ["title", "label"].map((key) => slot.at(key).text).find(Boolean);
  return (
    <details class="panel" open={of.name === "cards" || of.name === "pieces" || of.name === "stages"}>
      <summary>
        {label}
        {name && `: ${name}`}
      </summary>
      <Form slot={slot} what={of.inner ?? ""} first={["title", "text", "icon", "image", "colour", "audience"]} />
    </details>
  );
}

const idColumn: Column = { name: " id", label: "Short name" };

/** Names come last, since a new one changes the paths of other cells, and the text of other items. */
function renameAll(design: Design, draft: Draft, section: string, cells: Written[]): void {
  const taken = design.takenIn(section);
  for (const { row, name, text } of cells) {
    const all = entriesIn(draft.files, design.reference).filter((entry) => entry.section === section);
    const entry = all[row];
    if (!entry || (name === "title" ? entry.title : entry.id) === text) continue;
    const isTaken = (id: string): boolean => id !== entry.id && (taken(id) || all.some((other) => other.id === id));
    const id = name === "title" ? entry.id : /^\w*$/.test(text) ? text : idFor(text, nounOf(design, section));
    const fault = name === "title" ? undefined : faultOfId(id, isTaken);
    if (fault) throw new Refusal(fault);
    renameIn(design, draft, entry, id, name === "title" ? text : undefined);
  }
}

function addAll(design: Design, draft: Draft, section: string, records: Fields[]): void {
  const [taken, made] = [design.takenIn(section), new Set<string>()];
  const items = records.map(({ [idColumn.name]: given, ...fields }): [string, Value] => {
    const title = fields.title === undefined ? undefined : String(fields.title);
    const id = idFor(String(given ?? title ?? ""), nounOf(design, section), (other) => taken(other) || made.has(other));
    const seed = seedOf(design, section, title);
    made.add(id);
    return [id, isFields(seed) ? { ...seed, ...fields } : (fields.value ?? seed)];
  });
  if (items.length > 0) putItems(design, draft, section, items);
}

export function SectionGrid({ design, of }: { design: Design; of: Key }): VNode {
  const [section, entries] = [of.name, design.entriesOf(of.name)];
  const records = new Records(
    design,
    of,
    entries.map(({ node }) => node),
    useSignal<string[]>([]),
  );
  const areValues = section === "constants";
  const columns = areValues
    ? [
        { ...idColumn, label: "Name" },
        { name: "value", label: "Value" },
      ]
    : records.columns;
  const at = (row: number): Entry => entries[row] as Entry;
  const isName = ({ name }: Written): boolean => name === "title" || name === idColumn.name;
  const write = (draft: Draft, cells: Written[]): void => {
    const old = cells.filter(({ row }) => row < entries.length);
    for (const file of new Set(old.map(({ row }) => at(row).file))) {
      draft.edit(file, (edit) => {
        for (const cell of old.filter((other) => at(other.row).file === file && !isName(other))) {
          const { path, node } = at(cell.row);
          if (!areValues) records.set(edit, path, cell);
          else if (coreOf(node)?.kind === "table")
            throw new Refusal("That has several values. Open it to change them.");
          else
            edit.set(
              coreOf(node) === node ? path : [...path, "value"],
              cellValue(cell.text, undefined, coreOf(node)) ?? 0,
            );
        }
      });
    }
    renameAll(design, draft, section, old.filter(isName));
    addAll(design, draft, section, records.fresh(cells));
  };
  const rows: Rows = {
    ...(areValues ? {} : columnTools(records)),
    label: headingOf(section),
    count: entries.length,
    columns,
    text: (row, column) =>
      column.name === idColumn.name
        ? at(row).id
        : column.name === "title"
          ? at(row).title
          : areValues
            ? cellText(at(row).node)
            : records.text(row, column),
    cellAt({ file, path }) {
      const row =
        path[0] === section ? entries.findIndex((entry) => entry.file === file && startsWith(path, entry.path)) : -1;
      return row < 0 ? undefined : { row, column: areValues ? 1 : records.columnAt(path.slice(2)) };
    },
    write: (cells) => design.change((draft) => write(draft, cells)),
    copy: (row) => design.change((draft) => copyIn(design, draft, at(row))),
    remove: (some) => attempt(askToDelete(design, some.map(at))),
    swap: (a, b) => design.change((draft) => swapIn(draft, at(a), at(b))),
    removeColumn: areValues
      ? undefined
      : (column) => {
          records.forget(column);
          design.change((draft) =>
            removeIn(
              draft,
              entries.map(({ file, path }) => ({ file, path: [...path, ...records.pathOf(column.name)] })),
            ),
          );
        },
  };
  const open = (row: number): VNode => (
    <button class="link" onClick={() => (design.chosen.value = at(row))}>
      Open {at(row).title}
    </button>
  );
  return <Grid design={design} rows={rows} detail={open} />;
}
