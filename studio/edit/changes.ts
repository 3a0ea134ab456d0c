// Changes to a text, by their offsets in it.

export interface Range {
  from: number;
  to: number;
}

export interface Change extends Range {
  insert: string;
}

/** The changes must not overlap. What they insert takes the text's own line ends. */
export function applied(text: string, changes: Change[]): string {
  const lineBreak = /\r?\n/.exec(text)?.[0] ?? "\n";
  let [result, at] = ["", 0];
  for (const { from, to, insert } of changes.toSorted((a, b) => a.from - b.from || a.to - b.to)) {
    if (from < at) throw new Error("two changes to a file overlap");
    result += text.slice(at, from) + insert.replace(/\r?\n/g, lineBreak);
    at = to;
  }
  return result + text.slice(at);
}

/** The one change that turns `old` into `text`, with all that they start and end with in common left alone. */
export function difference(old: string, text: string): Change {
  let [from, tail] = [0, 0];
  const shorter = Math.min(old.length, text.length);
  while (from < shorter && old[from] === text[from]) from++;
  while (tail < shorter - from && old[old.length - 1 - tail] === text[text.length - 1 - tail]) tail++;
  return { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
}

/** A byte order mark is no part of the first line. */
export const lineStart = (text: string, at: number): number =>
  (at > 0 && text.lastIndexOf("\n", at - 1) + 1) || Math.min(at, text.startsWith("\uFEFF") ? 1 : 0);

/** Before its line break. */
export function lineEnd(text: string, at: number): number {
  const end = text.indexOf("\n", at);
  return end < 0 ? text.length : Math.max(at, text[end - 1] === "\r" ? end - 1 : end);
}

export const nextLine = (text: string, at: number): number => text.indexOf("\n", at) + 1 || text.length;

const lineStarts = (text: string): number[] => [
  text.startsWith("\uFEFF") ? 1 : 0,
  ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1),
];

/** Between offsets and the engine's lines and columns, which count code points from 1. */
export class Lines {
  private readonly starts: number[];

  constructor(private readonly text: string) {
    this.starts = lineStarts(text);
  }

  offset(line: number, column: number): number {
    const start = this.starts[line - 1] ?? this.text.length;
    return start + [...this.text.slice(start, lineEnd(this.text, start))].slice(0, column - 1).join("").length;
  }

  position(offset: number): { line: number; column: number } {
    const line = Math.max(
      0,
      this.starts.findLastIndex((start) => start <= offset),
    );
    return { line: line + 1, column: [...this.text.slice(this.starts[line], offset)].length + 1 };
  }
}
