// What a grid shows and edits, whatever kind of file it is in.
import { childOf, type Node } from "../../edit/toml";
import { typedValue, type Value } from "../../edit/values";
import type { Key } from "../../engine/protocol";
import { nameKey, type Spot } from "../items";

export interface Column {
  /** Tells it from the others. */
  name: string;
  label: string;
  choices?: string[];
  isFixed?: boolean;
  /** How many it is likely to hold. */
  letters?: number;
}

export interface Cell {
  row: number;
  column: number;
}

/** A row past the last is added, and so is a column that is not there yet. */
export interface Written {
  row: number;
  name: string;
  text: string;
}

/** What is left out cannot be done. */
export interface Rows {
  label: string;
  columns: Column[];
  count: number;
  text(row: number, column: Column): string;
  /** The cell that a place in the kit is in. A column of -1 is the whole row. */
  cellAt(spot: Spot): Cell | undefined;
  /** Where a row is written, if it prints by itself. */
  spotOf?(row: number): Spot;
  /** Each letter is written as it is typed. */
  isLive?: boolean;
  /** With `headings`, the cells came with those. */
  write?(cells: Written[], how: { burst?: string; headings?: string[] }): void;
  /** The columns' names, if the first of some pasted rows is a header. */
  header?(pasted: string[][]): string[] | undefined;
  /** The name of a column to the right of the last, for a wide paste. */
  beyond?(index: number): string;
  insert?(row: number): void;
  copy?(row: number): void;
  remove?(rows: number[]): void;
  swap?(a: number, b: number): void;
  addColumn?(heading: string): void;
  spareColumns?: string[];
  renameColumn?(column: Column, heading: string): void;
  removeColumn?(column: Column): void;
}

/** A table that has a `value` is that value, with more said about it. */
export const coreOf = (node: Node | undefined): Node | undefined =>
  (node?.kind === "table" && childOf(node, "value")) || node;

export function cellText(outer: Node | undefined): string {
  const node = coreOf(outer);
  if (node?.kind === "list")
    return node.items.map((item) => (item.kind === "list" ? `[${cellText(item)}]` : cellText(item))).join(", ");
  return node?.kind === "table" ? [...node.entries.values()].map(cellText).join(" · ") : (node?.text.trim() ?? "");
}

/** Whether it can be written again from its text alone. */
export function isPlain(outer: Node | undefined): boolean {
  const node = coreOf(outer);
  return node?.kind === "list" ? node.items.every(({ kind }) => kind === "scalar") : node?.kind !== "table";
}

export function cellValue(text: string, key: Key | undefined, old: Node | undefined): Value | undefined {
  if (text === "") return undefined;
  if (
    key?.type === "list" ||
    key?.type === "audience" ||
    old?.kind === "list" ||
    (key?.name === "at" && text.includes(","))
  )
    return text
      .split(/[,\n](?![^(]*\))/)
      .map((part) => part.trim())
      .filter(Boolean)
      .map(typedValue);
  if (key?.type === "boolean")
    return /^(y|yes|true|x|1)$/i.test(text) ? true : /^(n|no|false|0)$/i.test(text) ? false : text;
  const isWords = ["text", "markdown", "id", "icon", "file", "colour"].includes(key?.type ?? "");
  return isWords ? text : typedValue(key?.name === "add" ? text.replace(/^\+/, "").replace("−", "-") : text);
}

const usualHeadings: Record<string, string[]> = {
  title: ["name"],
  label: ["name", "title", "modifier", "condition"],
  count: ["qty", "quantity", "copies"],
  points: ["pts", "cost"],
  figures: ["models", "bases"],
  abilities: ["rules", "special rules"],
  text: ["description", "effect"],
  colour: ["color"],
  add: ["drm", "value"],
  audience: ["who sees it"],
};

export function keyHeaded(keys: Key[], heading: string): Key | undefined {
  const wanted = nameKey(heading);
  return (
    keys.find(({ name }) => nameKey(name) === wanted) ?? keys.find(({ name }) => usualHeadings[name]?.includes(wanted))
  );
}

/** A header has no numbers. It calls some column what it is usually called, or has words over a column of numbers. */
export function isHeader([first = [], ...others]: string[][], isKnown: (heading: string) => boolean): boolean {
  const isNumber = (text = ""): boolean => /^[+−-]?\d+([.,]\d+)?\W?$/.test(text);
  const isNamed = first.filter(isKnown).length > 1 || first.some((heading) => /^(name|title)$/i.test(heading));
  const isOverNumbers = first.some((heading, i) => /\p{L}/u.test(heading) && others.every((row) => isNumber(row[i])));
  return others.length > 0 && (isNamed || isOverNumbers) && !first.some((heading) => isNumber(heading));
}
