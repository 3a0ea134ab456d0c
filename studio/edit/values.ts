// Values, and how each is written in TOML.
import { childrenOf, type Node } from "./toml";

/** TOML to be written just as it is. */
export class Verbatim {
  constructor(readonly toml: string) {}
}

export type Value = string | number | boolean | Verbatim | Value[] | Fields;
export interface Fields {
  [key: string]: Value | undefined;
}

export const isFields = (value: Value | undefined): value is Fields =>
  typeof value === "object" && !Array.isArray(value) && !(value instanceof Verbatim);

export const fieldsOf = (fields: Fields): [string, Value][] =>
  Object.entries(fields).filter((entry): entry is [string, Value] => entry[1] !== undefined);

/** A number keeps the form in which it was typed, such as +1 or 0.10, since that is how it prints. */
export function valueOf(node: Node): Value {
  if (node.kind === "list") return node.items.map(valueOf);
  if (node.kind === "table") return Object.fromEntries(childrenOf(node).map(([key, inner]) => [key, valueOf(inner)]));
  return node.quote || String(node.value) === node.text ? node.value : new Verbatim(node.text);
}

/** What someone means by typing this into a cell. The engine reads a quoted number as a number too. */
export function typedValue(text: string): Value {
  if (text === "true" || text === "false") return text === "true";
  return /^-?(0|[1-9]\d{0,14})(\.\d+)?$/.test(text) && String(Number(text)) === text ? Number(text) : text;
}

const hasControl = (text: string): boolean => /[^\P{Cc}\t\n]/u.test(text);

function escaped(text: string, isLong: boolean): string {
  return text.replace(/["\\\p{Cc}]/gu, (mark) => {
    if (isLong && mark === "\n") return mark;
    const short = JSON.stringify(mark).slice(1, -1);
    return short.length === 2 ? short : `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}

/** In the given quotes if they can hold it. Within brackets, a line break is an escape, so that a row stays a line. */
export function quoted(text: string, preferred = "", isWithin = false): string {
  const hasLines = text.includes("\n");
  const isLong = preferred.length === 3 || (hasLines && !isWithin);
  if (isLong) {
    const start = hasLines ? "\n" : "";
    const isLiteral = preferred !== '"""' && !hasControl(text) && !/'''|'$/.test(text);
    return isLiteral ? `'''${start}${text}'''` : `"""${start}${escaped(text, true)}"""`;
  }
  const isLiteral = (preferred === "'" || /["\\]/.test(text)) && !hasLines && !hasControl(text) && !text.includes("'");
  return isLiteral ? `'${text}'` : `"${escaped(text, false)}"`;
}

export const keyText = (name: string): string => (/^[\w-]+$/.test(name) ? name : `"${escaped(name, false)}"`);

const longestLine = 100;

/** A list of tables or rows that is the whole value of a key under a header has a line for each. */
export function written(value: Value, isWithin = false): string {
  if (typeof value === "string") return quoted(value, "", isWithin);
  if (value instanceof Verbatim) return value.toml;
  if (typeof value !== "object") return String(value);
  if (!Array.isArray(value)) {
    const pairs = fieldsOf(value).map(([key, inner]) => `${keyText(key)} = ${written(inner, true)}`);
    return pairs.length > 0 ? `{ ${pairs.join(", ")} }` : "{}";
  }
  const items = value.map((item) => written(item, true));
  const line = `[${items.join(", ")}]`;
  const isTall =
    !isWithin && (line.length > longestLine || value.some((item) => isFields(item) || Array.isArray(item)));
  return isTall ? `[\n${items.map((item) => `  ${item},\n`).join("")}]` : line;
}

export const pairText = (keys: readonly string[], value: Value, isWithin = false): string =>
  `${keys.map(keyText).join(".")} = ${written(value, isWithin)}`;
