// Reads CSV as the engine does, and changes one cell or row of it without touching the others.
import { type Change, lineStart, nextLine, type Range } from "./changes";

export interface Cell extends Range {
  text: string;
  isQuoted: boolean;
}

/** Without its line break. */
export interface Row extends Range {
  cells: Cell[];
}

export interface Csv {
  text: string;
  separator: string;
  /** The header first. Any title above that is left out, and so are lines with nothing at all on them. */
  rows: Row[];
}

function readRows(text: string, start: number, separator: string, most = Infinity): Row[] {
  const mark = `\\u${separator.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const pattern = new RegExp(` *"((?:[^"]|"")*)" *(?=${mark}|\\r?\\n|$)|(?:[^${mark}\\r\\n]|\\r(?!\\n))*`, "y");
  const rows: Row[] = [];
  for (let at = start; at < text.length && rows.length < most; at = nextLine(text, at)) {
    const [from, cells] = [at, [] as Cell[]];
    do {
      pattern.lastIndex = at = cells.length > 0 ? at + 1 : at;
      const [raw = "", inner] = pattern.exec(text) ?? [];
      const content = inner?.replaceAll('""', '"').replaceAll("\r\n", "\n") ?? raw;
      cells.push({ from: at, to: (at += raw.length), text: content.trim(), isQuoted: inner !== undefined });
    } while (text[at] === separator);
    if (at > from) rows.push({ from, to: at, cells });
  }
  return rows;
}

const usedWidth = ({ cells }: Row): number => cells.findLastIndex(({ text }) => text !== "") + 1;

/** The commonest width over one cell, and how many of the rows have it. */
function usualWidth(rows: Row[]): [width: number, count: number] {
  const counts = new Map<number, number>();
  for (const width of rows.map(usedWidth)) if (width > 1) counts.set(width, (counts.get(width) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [1, 0];
}

/** A title is narrower than the table. So is a ragged header, but that fills most of the width. */
function headerIndex(rows: Row[]): number {
  const [width] = usualWidth(rows);
  const isHeader = (row: Row): boolean => {
    const filled = row.cells.filter(({ text }) => text !== "").length;
    return usedWidth(row) > 1 && (filled > 2 ? filled * 2 > width : usedWidth(row) >= width);
  };
  return Math.max(0, rows.findIndex(isHeader));
}

export function parseCsv(text: string): Csv {
  const sampled = 60;
  const declared = /^\uFEFF?"?sep=(.)/i.exec(text)?.[1];
  const start = declared ? nextLine(text, 0) : text.startsWith("\uFEFF") ? 1 : 0;
  const scores = ["\t", ";", "|", ","].map((mark) => ({
    mark,
    score: usualWidth(readRows(text, start, mark, sampled))[1],
  }));
  const best = scores.reduce((first, other) => (other.score > first.score ? other : first), { mark: ",", score: 0 });
  const separator = declared ?? best.mark;
  const rows = readRows(text, start, separator);
  return { text, separator, rows: rows.slice(headerIndex(rows.slice(0, sampled))) };
}

function cellText(text: string, separator: string, isQuoted = false): string {
  const needsQuotes = isQuoted || text.includes(separator) || /["\r\n]/.test(text);
  return needsQuotes ? `"${text.replaceAll('"', '""')}"` : text;
}

/** A row of one empty cell is quoted, or it would be a blank line. */
export const rowText = (cells: string[], separator: string): string =>
  cells.map((text) => cellText(text, separator)).join(separator) || '""';

/** What a spreadsheet puts on the clipboard. */
export function pastedRows(text: string): string[][] {
  const rows = readRows(text.replace(/(^|\n)(?=\r?\n)/g, '$1""'), 0, "\t");
  return rows.length > 0 ? rows.map(({ cells }) => cells.map((cell) => cell.text)) : [[""]];
}

/** `texts` has a gap for each cell that is to stay. A short row is filled out as far as it must be. */
export function setCells({ separator }: Csv, row: Row, texts: (string | undefined)[]): Change[] {
  const changes = row.cells.flatMap((cell, i): Change[] => {
    const text = texts[i];
    if (text === undefined || text === cell.text) return [];
    const isQuoted = cell.isQuoted || (text === "" && row.cells.length === 1);
    return [{ from: cell.from, to: cell.to, insert: cellText(text, separator, isQuoted) }];
  });
  const more = Array.from(texts.slice(row.cells.length), (text) => separator + cellText(text ?? "", separator));
  return more.length > 0 ? [...changes, { from: row.to, to: row.to, insert: more.join("") }] : changes;
}

/** Before the row with that index, or else at the end. */
export function insertRows({ text, separator, rows }: Csv, index: number, added: string[][]): Change[] {
  const width = rows[0]?.cells.length ?? 0;
  const padded = (cells: string[]): string[] =>
    Array.from({ length: Math.max(width, cells.length) }, (_, i) => cells[i] ?? "");
  const lines = added.map((cells) => rowText(padded(cells), separator));
  const [before, after] = [rows[Math.min(index, rows.length) - 1], rows[index]];
  if (before) return [{ from: before.to, to: before.to, insert: lines.map((line) => `\n${line}`).join("") }];
  const at = after?.from ?? text.length;
  return [
    { from: at, to: at, insert: (at === lineStart(text, at) ? "" : "\n") + lines.map((line) => `${line}\n`).join("") },
  ];
}

export const removeRow = ({ text }: Csv, { from, to }: Row): Change => ({ from, to: nextLine(text, to), insert: "" });

export const swapRows = ({ text }: Csv, a: Row, b: Row): Change[] => [
  { from: a.from, to: a.to, insert: text.slice(b.from, b.to) },
  { from: b.from, to: b.to, insert: text.slice(a.from, a.to) },
];

export function removeColumn({ rows }: Csv, column: number): Change[] {
  return rows.flatMap(({ cells }) => {
    const [before, cell, after] = [cells[column - 1], cells[column], cells[column + 1]];
    return cell ? [{ from: before?.to ?? cell.from, to: before ? cell.to : (after?.from ?? cell.to), insert: "" }] : [];
  });
}
