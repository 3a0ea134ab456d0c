// What the formatting bar does to Markdown. Each gives its changes, and what is selected after them.
import { type Change, lineEnd, lineStart, type Range } from "./changes";

export interface Formatted {
  changes: Change[];
  selection: Range;
}

/** Puts a mark on both sides of the selection, or takes it away if it is there. */
export function emphasised(text: string, selected: Range, mark: "*" | "**"): Formatted {
  const words = text.slice(selected.from, selected.to);
  const from = selected.from + (words.trim() ? words.length - words.trimStart().length : 0);
  const to = from + (words.trim() || words).length;
  const stars = Math.min(
    /\**$/.exec(text.slice(Math.max(0, from - 3), from))?.[0].length ?? 0,
    /^\**/.exec(text.slice(to, to + 3))?.[0].length ?? 0,
  );
  const size = mark.length;
  if (size === 1 ? stars % 2 === 1 : stars >= 2) {
    const changes = [from - size, to].map((at) => ({ from: at, to: at + size, insert: "" }));
    return { changes, selection: { from: from - size, to: to - size } };
  }
  const changes = [from, to].map((at) => ({ from: at, to: at, insert: mark }));
  return { changes, selection: { from: from + size, to: to + size } };
}

const lineMark = /^(?:#{1,6} |[-*] |\d+\. |> )?/;

/** Makes the selected lines a heading, a list or a call-out, or plain again if they all are that. */
export function prefixed(text: string, selected: Range, mark: "## " | "- " | "1. " | "> "): Formatted {
  let at = lineStart(text, selected.from);
  const lines = text.slice(at, lineEnd(text, selected.to)).split("\n");
  const kindOf = (start: string): string => start.replace(/\d+/, "1").replace("*", "-");
  const isOn = lines.every((line) => kindOf(lineMark.exec(line)?.[0] ?? "") === mark);
  const changes = lines.map((line, i) => {
    const change = {
      from: at,
      to: at + (lineMark.exec(line)?.[0].length ?? 0),
      insert: isOn ? "" : mark.replace("1", `${i + 1}`),
    };
    at += line.length + 1;
    return change;
  });
  const end = changes.reduce((sum, { from, to, insert }) => sum + insert.length - (to - from), at - 1);
  return { changes, selection: { from: end, to: end } };
}

/** In place of the selection. A block gets a paragraph to itself. */
export function inserted(text: string, { from, to }: Range, words: string, isBlock: boolean): Formatted {
  const gap = (beside: string, pattern: RegExp): string =>
    isBlock ? "\n\n".slice(pattern.exec(beside)?.[0].length) : "";
  const before = from === 0 ? "" : gap(text.slice(Math.max(0, from - 2), from), /\n{0,2}$/);
  const insert = before + words + gap(text.slice(to, to + 2), /^\n{0,2}/);
  return { changes: [{ from, to, insert }], selection: { from: from + insert.length, to: from + insert.length } };
}
