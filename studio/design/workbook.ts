// A workbook can be read, but not written. To edit one here, it is turned into CSV.
import { rowText } from "../edit/csv";
import { Draft } from "../edit/draft";
import { childOf, childrenOf, type Node, type Path, textOf } from "../edit/toml";
import { engines } from "../engine/engine";
import type { Bytes, Result, WorkbookSheet } from "../engine/protocol";
import { changeWithUndo } from "../kit/actions";
import { faultOfPath, fileNameFor, folderOf, houseRules, Refusal } from "../kit/files";
import type { Design } from "./design";
import { nameKey } from "./items";

const read = new WeakMap<Bytes, Result<WorkbookSheet[]>>();

export async function sheetsIn({ session }: Design, path: string): Promise<Result<WorkbookSheet[]>> {
  const snapshot = session.snapshot.peek();
  const bytes = snapshot.files.get(path) ?? new Uint8Array();
  const result = read.get(bytes) ?? (await engines.jobs.about(snapshot).ask("sheets", { path }));
  read.set(bytes, result);
  return result;
}

/** As the engine chooses: the one that is named, or the only one, or the one named like its reader. */
export function sheetFor(sheets: WorkbookSheet[], reader: Node | undefined, path: Path): WorkbookSheet | undefined {
  const shown = sheets.filter((sheet) => !sheet.is_hidden);
  const called = (name: string | number): WorkbookSheet | undefined =>
    sheets.find((sheet) => nameKey(sheet.name) === nameKey(String(name)));
  const named = textOf(childOf(reader, "sheet"));
  return named ? called(named) : shown.length === 1 ? shown[0] : path.toReversed().map(called).find(Boolean);
}

function readersOf(node: Node, file: string, path: Path = []): [Path, Node][] {
  if (node.kind === "table" && textOf(childOf(node, "file")) === file && path.length > 0)
    return [[path, node], ...childrenOf(node).flatMap(([step, inner]) => readersOf(inner, file, [...path, step]))];
  return path.length < 2 ? childrenOf(node).flatMap(([step, inner]) => readersOf(inner, file, [...path, step])) : [];
}

/** Each sheet that the kit reads becomes a file, and whatever read the sheet reads that. */
export async function turnIntoCsv(design: Design, workbook: string): Promise<void> {
  const { value: sheets, findings } = await sheetsIn(design, workbook);
  if (!sheets) throw new Refusal(`${workbook} cannot be read: ${findings[0]?.message}.`);
  const { kit } = design.session;
  const [draft, made] = [new Draft(kit.files.peek()), new Map<WorkbookSheet, string>()];
  const fileOf = (sheet: WorkbookSheet): string => {
    const stem = folderOf(workbook) + fileNameFor(sheet.name);
    let path = made.get(sheet) ?? `${stem}.csv`;
    for (let number = 2; !made.has(sheet) && faultOfPath(path, draft.files.keys()); number++)
      path = `${stem}-${number}.csv`;
    made.set(sheet, path);
    draft.write(path, `\uFEFF${sheet.rows.map(({ cells }) => `${rowText(cells, ",")}\r\n`).join("")}`);
    return path;
  };
  for (const file of [...design.kitFiles.peek(), ...houseRules(draft.files)]) {
    draft.edit(file, (edit) => {
      for (const [path, reader] of readersOf(edit.toml.root, workbook)) {
        const sheet = sheetFor(sheets, reader, path);
        if (!sheet) throw new Refusal(`Say which sheet of ${workbook} holds the ${String(path.at(-1))} first.`);
        edit.set([...path, "file"], fileOf(sheet)).remove([...path, "sheet"]);
      }
    });
  }
  if (made.size === 0) sheets.forEach(fileOf);
  const said = `Made ${[...made.values()].join(", ")}. The workbook is kept, but no longer read.`;
  changeWithUndo(kit, draft.files, `Before ${workbook} became CSV`, said);
}
