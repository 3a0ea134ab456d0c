// Where the parts of a TOML file begin and end with their comments, and how to add to and take from a list in brackets.
import { type Change, lineEnd, lineStart, nextLine, type Range } from "./changes";
import { type Block, childOf, isInline, type Node, type Pair, type Path, startsWith, type Toml } from "./toml";

const isBlank = (text: string): boolean => /^\s*$/.test(text);
const startsLine = (text: string, at: number): boolean => isBlank(text.slice(lineStart(text, at), at));
const endsLine = (text: string, at: number): boolean => /^\s*,?\s*(#.*)?$/.test(text.slice(at, lineEnd(text, at)));
export const isAlone = (text: string, { from, to }: Range): boolean => startsLine(text, from) && endsLine(text, to);
export const indentAt = (text: string, at: number): string =>
  /^[ \t]*/.exec(text.slice(lineStart(text, at), at))?.[0] ?? "";

/** Where the comments directly above a line start. Those at the top of a file are about all of it. */
export function leadOf(text: string, at: number, floor: number): number {
  const own = lineStart(text, at);
  for (let start = own; ;) {
    const above = lineStart(text, Math.max(0, start - 1));
    if (above < floor || above === start || !/^\s*#/.test(text.slice(above, start))) return start;
    if (above === lineStart(text, 0) || above === lineStart(text, 1)) return own;
    start = above;
  }
}

/** An item's whole lines, with the comments above it. `floor` is where whatever comes before it ends. */
export const linesOf = (text: string, { from, to }: Range, floor: number): Range => ({
  from: leadOf(text, from, floor),
  to: nextLine(text, to),
});

export function blockLines({ text, blocks }: Toml, block: Block): Range {
  return linesOf(text, block, blocks[blocks.indexOf(block) - 1]?.to ?? 0);
}

export const blocksUnder = (toml: Toml, path: Path): Block[] =>
  toml.blocks.filter((block) => block.keys.length > 0 && startsWith(block.path, path));

/** The pairs whose own keys name this path, or lead through it. */
export function pairsNaming(toml: Toml, path: Path): Pair[] {
  let [node, pairs]: [Node | undefined, Pair[]] = [toml.root, []];
  for (const step of path) {
    if (node?.kind === "table" && node.form !== "dotted") pairs = node.pairs;
    else if (node?.kind === "list") pairs = [];
    node = childOf(node, step);
  }
  return pairs.filter((pair) => startsWith(pair.path, path));
}

export const floorOf = (pair: Pair): number =>
  pair.owner.pairs[pair.owner.pairs.indexOf(pair) - 1]?.to ?? (isInline(pair.owner) ? pair.owner.from : pair.owner.to);

/** After the comma that follows an item, if one does. */
function commaAfter(text: string, at: number): number | undefined {
  const pattern = /(?:\s|#[^\n]*(?=\n))*,/y;
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

/** A list or an inline table, with what is to leave it, and what is to stand before each index. */
export interface Splice {
  brackets: Range;
  items: Range[];
  removed: Set<number>;
  added: Map<number, string[]>;
  /** Whether it is to have a line for each item, if it has none yet. */
  isTall: boolean;
}

function refilled(text: string, { brackets, added, isTall }: Splice): Change {
  const texts = [...added].sort(([a], [b]) => a - b).flatMap(([, some]) => some);
  const pad = text[brackets.from] === "{" && texts.length > 0 ? " " : "";
  const indent = indentAt(text, brackets.from);
  const insert =
    isTall && texts.length > 0
      ? `\n${texts.map((item) => `${indent}  ${item},\n`).join("")}${indent}`
      : pad + texts.join(", ") + pad;
  return { from: brackets.from + 1, to: brackets.to - 1, insert };
}

/** Every item has a line to itself, and its comma on that line. */
function splicedLines(text: string, { brackets, items, removed, added }: Splice): Change[] {
  const changes: Change[] = [];
  const indent = indentAt(text, items[0]?.from ?? 0) || "  ";
  for (let i = 0; i <= items.length; i++) {
    const [item, before, texts] = [items[i], items[i - 1], added.get(i) ?? []];
    if (texts.length === 0 && !removed.has(i)) continue;
    const lines = item && linesOf(text, item, before?.to ?? brackets.from);
    const at = lines?.from ?? (before ? nextLine(text, before.to) : lineStart(text, brackets.to - 1));
    const insert = texts.map((other) => `${indent}${other},\n`).join("");
    changes.push({ from: at, to: lines && removed.has(i) ? lines.to : at, insert });
    if (!item && before && !removed.has(i - 1) && !commaAfter(text, before.to))
      changes.push({ from: before.to, to: before.to, insert: "," });
  }
  return changes;
}

/** Items that share lines. One that goes takes the comma after it, or the one before it if it is past the last that stays. */
function splicedRun(text: string, { items, removed, added }: Splice): Change[] {
  const lastKept = items.findLastIndex((_, i) => !removed.has(i));
  const end = items[lastKept]?.to ?? 0;
  const changes: Change[] = [];
  const cut = (from: number, to: number): number => changes.push({ from, to, insert: "" });
  items.forEach(({ from, to }, i) => {
    const texts = i <= lastKept ? (added.get(i) ?? []) : [];
    if (texts.length > 0) changes.push({ from, to: from, insert: texts.map((other) => `${other}, `).join("") });
    if (!removed.has(i)) return;
    const [gapFrom, gapTo] = i < lastKept ? [to, items[i + 1]?.from ?? to] : [items[i - 1]?.to ?? from, from];
    const comma = commaAfter(text, gapFrom) ?? gapFrom;
    cut(from, to);
    if (text.slice(gapFrom, gapTo).includes("#")) cut(comma - 1, comma);
    else cut(gapFrom, gapTo);
  });
  const after = [...added].filter(([i]) => i > lastKept).sort(([a], [b]) => a - b);
  const insert = after.flatMap(([, texts]) => texts.map((other) => `, ${other}`)).join("");
  return insert ? [...changes, { from: end, to: end, insert }] : changes;
}

export function spliced(text: string, splice: Splice): Change[] {
  const { brackets, items, removed } = splice;
  const hasOwnLine = (item: Range): boolean =>
    isAlone(text, item) && (commaAfter(text, item.to) ?? 0) <= lineEnd(text, item.to);
  const isLined = text[brackets.from] === "[" && startsLine(text, brackets.to - 1) && items.every(hasOwnLine);
  const isEmptied = removed.size === items.length;
  if (isLined && (!isEmptied || text.slice(brackets.from, brackets.to).includes("#")))
    return splicedLines(text, splice);
  return isEmptied ? [refilled(text, { ...splice, isTall: splice.isTall || isLined })] : splicedRun(text, splice);
}
