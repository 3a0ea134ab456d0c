// What can be done to a grid's rows and columns.
import type { VNode } from "preact";
import { Toolbar } from "../../ui/controls";
import { askForText } from "../../ui/Dialog";
import { nameKey } from "../items";
import type { Sheet } from "./sheet";

export function GridTools({ sheet, onDone }: { sheet: Sheet; onDone(): void }): VNode {
  const [{ rows }, { row, column }] = [sheet, sheet.active];
  const [own, chosen] = [rows.columns[column], sheet.selected.rows.filter((index) => index < rows.count)];
  const askHeading = (title: string, initial: string): Promise<string | undefined> => {
    const isTaken = (text: string): boolean =>
      text !== initial && rows.columns.some(({ label }) => nameKey(label) === nameKey(text));
    const fault = (text: string): string | undefined =>
      text === "" ? "Give it a heading." : isTaken(text) ? "There is such a column already." : undefined;
    const offered = initial ? [] : (rows.spareColumns ?? []);
    return askForText({
      title,
      label: "Its heading",
      verb: initial ? "Rename" : "Add",
      initial,
      fault,
      offered,
      help: "",
    });
  };
  const move = (by: number): void => {
    rows.swap?.(row, row + by);
    sheet.go({ row: row + by, column });
  };
  const addColumn = async (): Promise<void> => {
    const heading = await askHeading("A new column", "");
    if (heading !== undefined) rows.addColumn?.(heading);
  };
  const renameColumn = async (): Promise<void> => {
    const heading = own && (await askHeading("Rename the column", own.label));
    if (own && heading !== undefined) rows.renameColumn?.(own, heading);
  };
  const isRow = row < rows.count;
  const isColumn = !!own && !own.isFixed;
  const tools: [string, unknown, boolean, () => unknown][] = [
    ["Insert row", rows.insert, isRow, () => rows.insert?.(row)],
    ["Copy row", rows.copy, isRow, () => (rows.copy?.(row), sheet.go({ row: row + 1, column }))],
    ["Row up", rows.swap, isRow && row > 0, () => move(-1)],
    ["Row down", rows.swap, row < rows.count - 1, () => move(1)],
    [
      chosen.length > 1 ? `Delete ${chosen.length} rows` : "Delete row",
      rows.remove,
      chosen.length > 0,
      () => (rows.remove?.(chosen), sheet.go({ row: chosen[0] ?? 0, column })),
    ],
    ["Add column", rows.addColumn, true, addColumn],
    ["Rename column", rows.renameColumn, isColumn, renameColumn],
    ["Delete column", rows.removeColumn, isColumn && column > 0, () => own && rows.removeColumn?.(own)],
  ];
  return (
    <Toolbar label={`Rows and columns of ${rows.label}`}>
      {tools.map(
        ([label, isOffered, isPossible, run], i) =>
          !!isOffered && (
            <button
              key={i}
              disabled={!isPossible}
              onClick={() => void Promise.resolve(run()).then(() => requestAnimationFrame(onDone))}
            >
              {label}
            </button>
          ),
      )}
    </Toolbar>
  );
}
