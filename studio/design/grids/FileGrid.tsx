// A spreadsheet that an item or a section reads: CSV, which is edited in place, or a workbook, which is only shown.
import type { VNode } from "preact";
import { type Change, Lines } from "../../edit/changes";
import { type Csv, insertRows, removeColumn, removeRow, setCells, swapRows } from "../../edit/csv";
import { csvIn, type Draft } from "../../edit/draft";
import type { Axis, Key, WorkbookSheet } from "../../engine/protocol";
import { addFiles } from "../../kit/actions";
import { extensionOf, isSheet, isWorkbook } from "../../kit/files";
import { FileButton } from "../../ui/controls";
import { attempt, notify } from "../../ui/notices";
import { capitalised, plain } from "../../ui/words";
import { nounOf, renamingsFor } from "../actions";
import { useEngine } from "../asking";
import type { Design } from "../design";
import { optionsFor } from "../forms/Pickers";
import { mayDelete } from "../ItemDialogs";
import { idFor, type Named, nameKey } from "../items";
import { renameReferences } from "../references";
import type { Slot } from "../slot";
import { sheetFor, sheetsIn, turnIntoCsv } from "../workbook";
import { Grid } from "./Grid";
import { isHeader, keyHeaded, type Rows, type Written } from "./rows";
import { withChances } from "./TableGrid";

/** A column's name is its index, or a heading after a + if it is to be added. */
function written(csv: Csv, cells: Written[]): Change[] {
  const [header, count] = [csv.rows[0], csv.rows.length - 1];
  const added = [...new Set(cells.map(({ name }) => name).filter((name) => name.startsWith("+")))];
  const width = header?.cells.length ?? 0;
  const lines = new Map<number, (string | undefined)[]>();
  for (const { row, name, text } of cells) {
    if (!lines.has(row)) lines.set(row, []);
    (lines.get(row) ?? [])[name.startsWith("+") ? width + added.indexOf(name) : Number(name)] = text;
  }
  const headings = [...Array<undefined>(width), ...added.map((name) => name.slice(1))];
  const old = [...lines].flatMap(([row, texts]) =>
    csv.rows[row + 1] ? setCells(csv, csv.rows[row + 1] as Csv["rows"][0], texts) : [],
  );
  const fresh = [...lines].filter(([row]) => row >= count).map(([, texts]) => Array.from(texts, (text) => text ?? ""));
  return [
    ...(header ? setCells(csv, header, headings) : []),
    ...old,
    ...(fresh.length > 0 ? insertRows(csv, csv.rows.length, fresh) : []),
  ];
}

function csvRows(design: Design, file: string, csv: Csv, keys: Key[]): Rows {
  const [header, ...body] = csv.rows;
  const headings = header?.cells.map(({ text }) => text) ?? [];
  const change = (changes: Change[], burst?: string): boolean =>
    design.change((draft) => draft.change(file, changes), burst);
  const indexOf = (heading: string): number =>
    headings.findIndex(
      (own) => nameKey(own) === nameKey(heading) || (keyHeaded(keys, own) ?? 0) === keyHeaded(keys, heading),
    );
  const choicesOf = (key: Key | undefined): string[] => (key ? optionsFor(design, key).map(([value]) => value) : []);
  return {
    label: file,
    spotOf: (row) => ({ file, path: [row + 1] }),
    count: body.length,
    columns: headings.map((label, i) => ({ name: String(i), label, choices: choicesOf(keyHeaded(keys, label)) })),
    text: (row, { name }) => body[row]?.cells[Number(name)]?.text ?? "",
    cellAt: ({ file: other, path: [row = 0, column = -1] }) =>
      other === file ? { row: Math.max(0, Number(row) - 1), column: Number(column) } : undefined,
    header: (pasted) =>
      isHeader(pasted, (heading) => indexOf(heading) >= 0)
        ? pasted[0]?.map((heading) => (indexOf(heading) < 0 ? `+${heading}` : String(indexOf(heading))))
        : undefined,
    write: (cells, { burst }) => change(written(csv, cells), burst),
    insert: (row) => change(insertRows(csv, row + 1, [[]])),
    copy: (row) => change(insertRows(csv, row + 2, [body[row]?.cells.map(({ text }) => text) ?? []])),
    remove: (some) => change(some.flatMap((row) => (body[row] ? [removeRow(csv, body[row])] : []))),
    swap: (a, b) => body[a] && body[b] && change(swapRows(csv, body[a], body[b])),
    spareColumns: keys
      .filter((key) => !key.inner && key.type !== "table" && indexOf(key.name) < 0)
      .map(({ name }) => plain(name)),
    addColumn(heading) {
      const texts = (row: unknown): (string | undefined)[] => [
        ...Array<undefined>(headings.length),
        row === header ? heading : "",
      ];
      change(
        header
          ? csv.rows.flatMap((row) =>
              setCells(csv, row, row.cells.length > headings.length && row !== header ? [] : texts(row)),
            )
          : insertRows(csv, 0, [[heading]]),
      );
    },
    renameColumn: ({ name }, heading) =>
      header && change(setCells(csv, header, Object.assign([], { [name]: heading }))),
    removeColumn: ({ name }) => change(removeColumn(csv, Number(name))),
  };
}

/** Where each row is an item, references follow a new title or id, and deleting a row says what uses it. */
function asItems(design: Design, section: string, file: string, csv: Csv, rows: Rows): Rows {
  const itemAt = (row: number): Named | undefined => {
    const texts = csv.rows[row + 1]?.cells.map(({ text }) => text) ?? [];
    const items =
      design.session.outline.peek()?.items.filter((item) => item.section === section && item.place?.file === file) ??
      [];
    const { line } = new Lines(csv.text).position(csv.rows[row + 1]?.from ?? 0);
    const item = items.find(({ place, title }) => place?.line === line && texts.includes(title));
    return item && { section, file, id: item.id, title: item.title, path: [row + 1] };
  };
  const idColumn = rows.columns.find(({ label }) => nameKey(label) === "id");
  const follow = (draft: Draft, { row, name, text }: Written): void => {
    const [item, column] = [text ? itemAt(row) : undefined, rows.columns[Number(name)]];
    if (!item || !column || (column !== idColumn && rows.text(row, column) !== item.title)) return;
    const id = column === idColumn ? text : idColumn ? item.id : idFor(text, nounOf(design, section));
    renameReferences(draft, design.reference, renamingsFor(design, item, id, column === idColumn ? item.title : text));
  };
  return {
    ...rows,
    write: (cells) =>
      design.change((draft) => {
        draft.change(file, written(csv, cells));
        // A paste over many rows replaces them, and renames nothing.
        if (cells[0] && cells.length === 1) follow(draft, cells[0]);
      }),
    remove: (some) =>
      attempt(
        mayDelete(
          design,
          some.flatMap((row) => itemAt(row) ?? []),
        ).then((isSure) => isSure && rows.remove?.(some)),
      ),
  };
}

function sheetRows(file: string, { name, rows: [header, ...body] }: WorkbookSheet): Rows {
  const width = Math.max(0, header?.cells.length ?? 0, ...body.map(({ cells }) => cells.length));
  return {
    label: `Sheet ${name}`,
    count: body.length,
    columns: Array.from({ length: width }, (_, i) => ({ name: String(i), label: header?.cells[i] ?? "" })),
    text: (row, column) => body[row]?.cells[Number(column.name)] ?? "",
    cellAt: ({ file: other, path: [sheet, line, column] }) =>
      other === file && sheet === name
        ? {
            row: Math.max(
              0,
              body.findIndex((row) => row.line === line),
            ),
            column: Number(column),
          }
        : undefined,
  };
}

export function WorkbookTools({ design, file }: { design: Design; file: string }): VNode {
  const replace: Parameters<typeof FileButton>[0]["onPick"] = ([picked]) => {
    if (picked && extensionOf(picked.path) !== extensionOf(file)) notify(`Choose another .${extensionOf(file)} file.`);
    else if (picked) attempt(addFiles(design.session.kit, [{ ...picked, path: file }]));
  };
  return (
    <div class="buttons start">
      <FileButton accept={`.${extensionOf(file)}`} onPick={replace}>
        Replace with a newer copy…
      </FileButton>
      <button onClick={() => attempt(turnIntoCsv(design, file))}>Turn into editable CSV</button>
    </div>
  );
}

function Workbook({ reader, file, chances }: { reader: Slot; file: string; chances?: Axis | null }): VNode {
  const { design } = reader;
  const { answer, fault } = useEngine(design.session, () => sheetsIn(design, file), [file]);
  const own = answer?.value && sheetFor(answer.value, reader.node, reader.path);
  return (
    <>
      {(own ? [own] : (answer?.value ?? [])).map((sheet) => (
        <Grid key={sheet.name} design={design} rows={withChances(sheetRows(file, sheet), chances)} />
      ))}
      <p class="help">
        {fault ??
          capitalised(
            answer?.findings[0]?.message ?? "a workbook is shown as it was saved, and cannot be changed here",
          )}
        .
      </p>
      <WorkbookTools design={design} file={file} />
    </>
  );
}

/** `keys` are those of each row. Nothing shows unless the reader's `file` is a spreadsheet that the kit has. */
export function FileGrid({
  reader,
  keys,
  chances,
  isLive,
}: {
  reader: Slot;
  keys: Key[];
  chances?: Axis | null;
  isLive?: boolean;
}): VNode | null {
  const { design } = reader;
  const file = reader.at("file").text;
  const bytes = design.files.value.get(file);
  const csv = isSheet(file) ? csvIn(bytes) : undefined;
  const rowsOf = (own: Csv): Rows => {
    const rows = csvRows(design, file, own, keys);
    return reader.path.length === 1
      ? asItems(design, String(reader.path[0]), file, own, rows)
      : withChances({ ...rows, isLive }, chances);
  };
  if (!csv && !(bytes && isWorkbook(file))) return null;
  return (
    <section class="from-file" aria-label={`${plain(String(reader.path.at(-1)))} in ${file}`}>
      <h3>
        {reader.path.at(-1) === "options" && "Options "}In {file}
      </h3>
      {csv ? <Grid key={file} design={design} rows={rowsOf(csv)} /> : <Workbook {...{ reader, file, chances }} />}
    </section>
  );
}
