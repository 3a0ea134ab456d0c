// A grid's selection, and what keys and the clipboard do to it.
import { batch, signal } from "@preact/signals";
import { pastedRows, rowText } from "../../edit/csv";
import { notify } from "../../ui/notices";
import { count } from "../../ui/words";
import type { Cell, Rows, Written } from "./rows";

/** Stands for a line break in the one-line box that edits a cell. */
export const breakSign = "↵";

const range = (from: number, to: number): number[] =>
  Array.from({ length: Math.abs(to - from) + 1 }, (_, i) => Math.min(from, to) + i);

export class Sheet {
  private readonly place = signal<Cell>({ row: 0, column: 0 });
  private readonly corner = signal<Cell | undefined>(undefined);
  /** What is being typed. If it began by replacing the cell, the arrows end it, as in any spreadsheet. */
  readonly editing = signal<{ text: string; old: string; isFresh: boolean } | undefined>(undefined);
  /** Where a run of Tabs began, for Enter to come back to. */
  private home?: number;
  private mayLeave = false;

  constructor(public rows: Rows) {}

  /** With a blank one at the end to type into. */
  get height(): number {
    return this.rows.count + (this.rows.write ? 1 : 0);
  }

  get active(): Cell {
    return this.within(this.place.value);
  }

  get selected(): { rows: number[]; columns: number[] } {
    const [from, to] = [this.active, this.within(this.corner.value ?? this.active)];
    return { rows: range(from.row, to.row), columns: range(from.column, to.column) };
  }

  get reach(): Cell {
    return this.within(this.corner.value ?? this.active);
  }

  get canEdit(): boolean {
    const column = this.rows.columns[this.active.column];
    return !!this.rows.write && !!column && !column.isFixed;
  }

  textAt({ row, column }: Cell): string {
    const own = this.rows.columns[column];
    return own && row < this.rows.count ? this.rows.text(row, own) : "";
  }

  go(cell: Cell, extends_ = false): void {
    batch(() => {
      this.commit();
      this.corner.value = extends_ ? cell : undefined;
      // Not yet held within the grid, which may have just grown.
      if (!extends_) this.place.value = { row: Math.max(0, cell.row), column: Math.max(0, cell.column) };
    });
    [this.home, this.mayLeave] = [undefined, false];
  }

  begin(): void {
    const text = this.textAt(this.active);
    if (this.canEdit) this.editing.value = { text, old: text, isFresh: false };
  }

  type(text: string): void {
    const { old = this.textAt(this.active), isFresh = true } = this.editing.peek() ?? {};
    batch(() => {
      this.editing.value = { text, old, isFresh };
      this.place.value = this.active;
      if (this.rows.isLive) this.fill([this.active], () => text.trim(), "typing");
    });
  }

  commit(): void {
    const editing = this.editing.peek();
    this.editing.value = undefined;
    if (editing && !this.rows.isLive && editing.text !== editing.old)
      this.fill([this.active], () => editing.text.trim());
  }

  copied(): string {
    const { rows, columns } = this.selected;
    const lines = rows.map((row) =>
      rowText(
        columns.map((column) => this.textAt({ row, column })),
        "\t",
      ),
    );
    return lines.map((line) => (line === '""' ? "" : line)).join("\n");
  }

  clear(): void {
    this.fill(
      this.cells().filter(({ row }) => row < this.rows.count),
      () => "",
    );
  }

  paste(text: string): void {
    const [pasted, { rows, columns }] = [pastedRows(text), this.selected];
    const [top = 0, left = 0] = [rows[0], columns[0]];
    if (pasted.length === 1 && pasted[0]?.length === 1) return this.fill(this.cells(), () => pasted[0]?.[0] ?? "");
    const header = this.rows.header?.(pasted);
    const open = this.rows.columns.filter((column, i) => i >= left && !column.isFixed);
    const nameAt = (i: number): string | undefined =>
      header ? header[i] : (open[i]?.name ?? this.rows.beyond?.(left + i));
    const body = pasted.slice(header ? 1 : 0);
    const cells = body.flatMap((line, i) => line.map((cell, j) => ({ row: top + i, name: nameAt(j), text: cell })));
    const lost = cells.filter((cell) => cell.name === undefined && cell.text !== "").length;
    this.rows.write?.(
      cells.filter((cell): cell is Written => cell.name !== undefined),
      { headings: header && pasted[0] },
    );
    if (lost > 0)
      notify(`${count(lost, "cell")} had no column here. Add columns first, or paste with a row of headings.`);
  }

  /** Gives whether it took the key. */
  press({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
    const [editing, isCommand, { row, column }] = [this.editing.peek(), ctrlKey || metaKey, this.active];
    const step = {
      ArrowUp: [-1, 0],
      ArrowDown: [1, 0],
      ArrowLeft: [0, -1],
      ArrowRight: [0, 1],
      PageUp: [-10, 0],
      PageDown: [10, 0],
    }[key];
    if (key === "Tab") return this.tab(shiftKey ? -1 : 1);
    if (key === "Escape") this.cancel();
    else if (key === "Enter" && (editing || shiftKey))
      this.go({ row: row + (shiftKey ? -1 : 1), column: this.home ?? column });
    else if (editing && !(step && editing.isFresh)) return false;
    else if (step) this.move(step, isCommand, shiftKey);
    else if (key === "Enter" && this.home !== undefined) this.go({ row: row + 1, column: this.home });
    else if (key === "Enter" || key === "F2") this.begin();
    else if (key === "Home" || key === "End")
      this.move([isCommand ? (key === "End" ? 1 : -1) : 0, key === "End" ? 1 : -1], true, shiftKey);
    else if (key === "Delete" || key === "Backspace") this.clear();
    else if (isCommand && key === "d")
      this.fill(this.cells(), (cell) => this.textAt({ ...cell, row: this.selected.rows[0] ?? 0 }));
    else if (isCommand && key === "a") this.selectRows(0, this.rows.count - 1);
    else return false;
    return true;
  }

  selectRows(from: number, to: number): void {
    this.go({ row: from, column: 0 });
    this.go({ row: to, column: this.rows.columns.length - 1 }, true);
  }

  private move([down = 0, right = 0]: number[], isFar: boolean, extends_: boolean): void {
    const [from, by] = [extends_ ? this.reach : this.active, isFar ? 1e6 : 1];
    const row = Math.min(
      from.row + down * by,
      isFar ? this.rows.count - 1 : this.height - (this.editing.peek() ? 0 : 1),
    );
    this.go(
      { row: down === 0 ? from.row : row, column: Math.min(from.column + right * by, this.rows.columns.length - 1) },
      extends_,
    );
  }

  /** It leaves the grid at either end, or after Escape. */
  private tab(by: 1 | -1): boolean {
    const [{ row, column }, home] = [this.active, this.home];
    const width = this.rows.columns.findLastIndex((other) => !other.isFixed || !this.rows.write) + 1;
    const next = row * width + Math.min(column, width - 1) + by;
    const mayLeave = this.mayLeave;
    this.mayLeave = false;
    if (mayLeave || next < 0 || (next >= this.height * width && !this.editing.peek())) return false;
    this.go({ row: Math.floor(next / width), column: next % width });
    if (Math.floor(next / width) === row) this.home = home ?? column;
    return true;
  }

  private cancel(): void {
    const editing = this.editing.peek();
    if (editing && this.rows.isLive) this.fill([this.active], () => editing.old, "typing");
    this.editing.value = undefined;
    this.mayLeave = !editing;
  }

  private cells(): Cell[] {
    const { rows, columns } = this.selected;
    return rows.flatMap((row) => columns.map((column) => ({ row, column })));
  }

  private fill(cells: Cell[], textFor: (cell: Cell) => string, burst?: string): void {
    const written = cells.flatMap((cell): Written[] => {
      const [column, text] = [this.rows.columns[cell.column], textFor(cell)];
      return column && !column.isFixed && text !== this.textAt(cell)
        ? [{ row: cell.row, name: column.name, text }]
        : [];
    });
    if (written.length > 0) this.rows.write?.(written, { burst: burst && `${burst} ${JSON.stringify(cells[0])}` });
  }

  private within({ row, column }: Cell): Cell {
    const held = (value: number, size: number): number => Math.max(0, Math.min(value, size - 1));
    return { row: held(row, this.height), column: held(column, this.rows.columns.length) };
  }
}
