// A table's rows, with the chance of each, and the rolls that none of them covers.
import type { VNode } from "preact";
import { childOf, itemsOf, type Node } from "../../edit/toml";
import type { TomlEdit } from "../../edit/tomlEdit";
import { copied } from "../../edit/tomlMoves";
import { typedValue, type Value } from "../../edit/values";
import type { Axis } from "../../engine/protocol";
import { Refusal } from "../../kit/files";
import { Select } from "../../ui/controls";
import { plain } from "../../ui/words";
import { removeIn, swapIn } from "../actions";
import { useEngine } from "../asking";
import { isAt } from "../design";
import { idFor } from "../items";
import type { Slot } from "../slot";
import { Grid } from "./Grid";
import { cellText, type Column, type Rows, type Written } from "./rows";

type Shape = "one" | "fields" | "columns";

const shapeOf = (table: Slot): Shape =>
  table.at("columns").node ? "columns" : table.at("fields").node ? "fields" : "one";
const textsIn = (slot: Slot): string[] => slot.items().map(({ text }) => text);
const widthOf = (table: Slot): number => 1 + (shapeOf(table) === "one" ? 1 : table.at(shapeOf(table)).items().length);
const chanceColumn: Column = { name: " chance", label: "Chance", isFixed: true };

/** "1, 2, 3, 7" is "1–3, 7". */
function runsOf(gaps: string[]): string {
  const follows = (i: number): boolean => Number(gaps[i]) === Number(gaps[i - 1]) + 1;
  return gaps
    .map((gap, i) => (!follows(i) ? `, ${gap}` : follows(i + 1) ? "" : `–${gap}`))
    .join("")
    .slice(2);
}

export function Gaps({ axis, line }: { axis: Axis | null | undefined; line: string }): VNode | null {
  if (!axis) return null;
  return (
    <p role="status" class={axis.gaps.length > 0 ? "gaps fault" : "gaps"}>
      {axis.gaps.length > 0
        ? `No ${line} covers ${runsOf(axis.gaps)}, which is ${axis.missed} of rolls.`
        : `Every roll has its ${line}.`}
    </p>
  );
}

/** A last column that the engine fills, by the key in the first. */
export function withChances(rows: Rows, axis: Axis | null | undefined): Rows {
  const [first] = rows.columns;
  if (!axis || !first) return rows;
  const chanceOf = (row: number): string => {
    const key = rows.text(row, first);
    return (axis.keys[row]?.key === key ? axis.keys[row] : axis.keys.find((other) => other.key === key))?.percent ?? "";
  };
  return {
    ...rows,
    columns: [...rows.columns, chanceColumn],
    text: (row, column) => (column === chanceColumn ? chanceOf(row) : rows.text(row, column)),
  };
}

export function useChances(table: Slot, id: string): { rows: Axis | null; columns: Axis | null } | undefined {
  return useEngine(table.design.session, (engine) => engine.ask("table", { id }), [id]).answer;
}

/** Names every column after the first, and keeps what prints over them in step. */
function setHeadings(
  edit: TomlEdit,
  table: Slot,
  shape: Shape,
  [key = "", ...labels]: string[],
  ids: string[] = [],
): void {
  const taken = new Set(ids);
  const fields = labels.map((label, i) => {
    const id = ids[i] || idFor(label, "result", (other) => taken.has(other));
    return taken.add(id) && id;
  });
  const isPlain =
    key === "" &&
    (shape === "columns" ||
      labels.every((label, i) => label === plain(shape === "one" ? "result" : (fields[i] ?? ""))));
  edit.set([...table.path, "columns"], shape === "columns" ? labels.map(typedValue) : undefined);
  edit.set([...table.path, "fields"], shape === "fields" ? fields : undefined);
  edit.set([...table.path, "headings"], isPlain ? undefined : [key || "Roll", ...(shape === "columns" ? [] : labels)]);
}

class TableRows implements Rows {
  readonly label = "Rows";
  readonly isLive = true;
  readonly columns: Column[];
  readonly count: number;
  private readonly shape: Shape;
  private readonly list: Slot;
  private readonly nodes: Node[];
  private readonly headings: string[];
  private readonly ids: string[];

  constructor(private readonly table: Slot) {
    [this.shape, this.list] = [shapeOf(table), table.at("rows")];
    this.nodes = itemsOf(this.list.node);
    this.count = this.nodes.length;
    this.ids = textsIn(table.at("fields"));
    const given = textsIn(table.at("headings"));
    const labels =
      this.shape === "columns"
        ? textsIn(table.at("columns"))
        : (this.shape === "one" ? ["result"] : this.ids).map((id, i) => given[i + 1] ?? plain(id));
    this.headings = [given[0] ?? "", ...labels];
    const width = Math.max(widthOf(table), ...this.nodes.map((row) => itemsOf(row).length));
    const choices = textsIn(table.at("order"));
    this.columns = Array.from({ length: width }, (_, i) => ({
      name: String(i),
      label: this.headings[i] || (i === 0 ? "Roll" : ""),
      choices: i > 0 ? choices : [],
      letters: i > 0 && this.shape === "one" ? 24 : 0,
    }));
  }

  text = (row: number, { name }: Column): string => cellText(childOf(this.nodes[row], Number(name)));

  cellAt: Rows["cellAt"] = (spot) => {
    const [row, column = -1] = spot.path.slice(this.list.path.length);
    return isAt(spot, this.list) && typeof row === "number" ? { row, column: Number(column) } : undefined;
  };

  beyond = (index: number): string => String(index);

  /** The rows below it start with rolls, and it does not. */
  header = ([first = [], second = []]: string[][]): string[] | undefined =>
    !/^[<>≤≥=+−-]*\s*\d+(?![dD]\d)/.test(first[0] ?? "") && /\d/.test(second[0] ?? "")
      ? first.map((_, i) => String(i))
      : undefined;

  write = (cells: Written[], { burst, headings }: { burst?: string; headings?: string[] }): void => {
    const width = headings?.length ?? Math.max(this.columns.length, ...cells.map(({ name }) => Number(name) + 1));
    const texts = new Map(cells.map(({ row, name, text }) => [`${row} ${name}`, text]));
    const line = (row: number, from: number): Value[] =>
      Array.from({ length: width - from }, (_, i) => typedValue(texts.get(`${row} ${from + i}`) ?? ""));
    const last = Math.max(...cells.map(({ row }) => row));
    this.list.edit((edit) => {
      if (headings || width > this.columns.length)
        this.widen(edit, headings ?? Array.from({ length: width }, (_, i) => this.headings[i] ?? String(i)));
      this.nodes.forEach((node, row) => {
        const own = itemsOf(node);
        own.forEach((cell, column) => {
          const [text, path] = [texts.get(`${row} ${column}`), [...this.list.path, row, column]];
          const inner = cell.kind === "table" ? [childOf(cell, "roll") ? "roll" : "value"] : [];
          if (column >= width) edit.remove(path);
          else if (text !== undefined && text !== cellText(cell)) edit.set([...path, ...inner], typedValue(text));
        });
        if (own.length < width) edit.insert([...this.list.path, row], own.length, line(row, own.length));
      });
      edit.insert(
        this.list.path,
        this.count,
        Array.from({ length: Math.max(0, last + 1 - this.count) }, (_, i) => line(this.count + i, 0)),
      );
    }, burst);
  };

  insert = (row: number): void =>
    void this.list.edit((edit) => edit.insert(this.list.path, row, [this.columns.map(() => "")]));
  copy = (row: number): void =>
    void this.list.design.change((draft) =>
      draft.changeToml(this.list.file, copied(draft.toml(this.list.file), [...this.list.path, row])),
    );
  remove = (some: number[]): void =>
    void this.list.design.change((draft) =>
      removeIn(
        draft,
        some.map((row) => this.list.at(row)),
      ),
    );
  swap = (a: number, b: number): void =>
    void this.list.design.change((draft) => swapIn(draft, this.list.at(a), this.list.at(b)));

  addColumn = (heading: string): void =>
    void this.list.edit((edit) => {
      setHeadings(
        edit,
        this.table,
        this.shape === "one" ? "fields" : this.shape,
        [...this.headings, heading],
        this.ids,
      );
      this.nodes.forEach((node, row) => edit.insert([...this.list.path, row], itemsOf(node).length, [""]));
    });

  renameColumn = ({ name }: Column, heading: string): void =>
    void this.list.edit((edit) =>
      setHeadings(edit, this.table, this.shape, this.headings.with(Number(name), heading), this.ids),
    );

  removeColumn = ({ name }: Column): void =>
    void this.list.edit((edit) => {
      const column = Number(name);
      if (this.columns.length <= 2) throw new Refusal("A table needs at least one column of results.");
      setHeadings(edit, this.table, this.shape, this.headings.toSpliced(column, 1), this.ids.toSpliced(column - 1, 1));
      this.nodes.forEach((_, row) => edit.remove([...this.list.path, row, column]));
    });

  reshape(shape: Shape): void {
    this.list.edit((edit) => {
      if (shape === "one" && this.columns.length > 2)
        throw new Refusal("Delete all but one of its columns of results first.");
      setHeadings(
        edit,
        this.table,
        shape,
        shape === "columns" && this.shape === "one" ? [this.headings[0] ?? "", "1"] : this.headings,
      );
    });
  }

  /** Headings that are all numbers or odds are the columns of a two-way table. */
  private widen(edit: TomlEdit, headings: string[]): void {
    const isTwoWay = this.shape === "columns" || headings.slice(1).every((heading) => /\d/.test(heading));
    const shape = headings.length <= 2 ? "one" : isTwoWay ? "columns" : "fields";
    setHeadings(
      edit,
      this.table,
      shape,
      headings,
      this.ids.filter((_, i) => headings[i + 1] === this.headings[i + 1]),
    );
  }
}

const shapes: [Shape, string][] = [
  ["one", "One result"],
  ["fields", "Several named results"],
  ["columns", "A result for each column (two-way)"],
];

export function TableGrid({ table, id }: { table: Slot; id: string }): VNode {
  const [rows, chances] = [new TableRows(table), useChances(table, id)];
  return (
    <>
      <Select
        label="Each row gives"
        value={shapeOf(table)}
        options={shapes}
        onChange={(shape) => rows.reshape(shape as Shape)}
      />
      <Grid design={table.design} rows={withChances(rows, chances?.rows)} />
      <Gaps axis={chances?.rows} line="row" />
      <Gaps axis={chances?.columns} line="column" />
    </>
  );
}
