// Copying and reordering, which carry an item's own text along with its comments.
import { applied, type Change, lineEnd, lineStart, nextLine, type Range } from "./changes";
import { blockLines, blocksUnder, floorOf, indentAt, isAlone, leadOf, pairsNaming } from "./layout";
import { isInline, nodeAt, type Path, type Toml } from "./toml";
import { TomlEdit } from "./tomlEdit";
import { keyText, valueOf, Verbatim } from "./values";

/** An item that is written in one piece. */
interface Piece {
  /** Two pieces can change places if this is the same. */
  form: string;
  body: Range;
  /** The comments above it and after it, if it has its lines to itself. */
  comments?: [Range, Range];
  keys: Range[];
}

function pieceAt(toml: Toml, path: Path): Piece | undefined {
  const { text } = toml;
  const [parent, node] = [nodeAt(toml.root, path.slice(0, -1)), nodeAt(toml.root, path)];
  const [pairs, blocks] = [pairsNaming(toml, path), node && !isInline(node) ? blocksUnder(toml, path) : []];
  const keys = [...pairs, ...blocks].flatMap((named) => named.keys.filter(({ depth }) => depth === path.length));
  const piece = (form: string, body: Range, floor: number): Piece => {
    const after = body.to + (/^[ \t]*,/.exec(text.slice(body.to, lineEnd(text, body.to)))?.[0].length ?? 0);
    const above = { from: leadOf(text, body.from, floor), to: lineStart(text, body.from) };
    const comments: Piece["comments"] = [above, { from: after, to: lineEnd(text, body.to) }];
    return { form, body: { from: body.from, to: body.to }, keys, comments: isAlone(text, body) ? comments : undefined };
  };
  if (node && parent?.kind === "list" && !parent.isHeaded)
    return piece("item", node, parent.items[Number(path.at(-1)) - 1]?.to ?? parent.from);
  const isRun = <Part>(some: Part[], all: Part[]): boolean =>
    some.every((part, i) => all[all.indexOf(some[0] as Part) + i] === part);
  const [first, last] = [pairs[0], pairs.at(-1)];
  if (first && last && blocks.length === 0 && isRun(pairs, first.owner.pairs)) {
    const form = `${isInline(first.owner) ? "inline" : "line"} ${first.keys[0]?.depth}`;
    return piece(form, { from: first.from, to: last.to }, floorOf(first));
  }
  const [top, bottom] = [blocks[0], blocks.at(-1)];
  if (!top || !bottom || pairs.length > 0 || !isRun(blocks, toml.blocks)) return undefined;
  return piece(`block ${typeof path.at(-1)}`, { from: top.from, to: bottom.to }, blockLines(toml, top).from);
}

/** The changes to each of two files, which may be the same. Nothing if the items are written in unlike ways. */
export function swapped(one: Toml, onePath: Path, other: Toml, otherPath: Path): [Change[], Change[]] | undefined {
  const [a, b] = [pieceAt(one, onePath), pieceAt(other, otherPath)];
  if (!a || a.form !== b?.form) return undefined;
  const partsOf = ({ body, comments }: Piece): Range[] =>
    a.comments && b.comments && comments ? [comments[0], body, comments[1]] : [body];
  const filled = (places: Range[], { text }: Toml, parts: Range[]): Change[] =>
    places.map((place, i) => ({ ...place, insert: text.slice(parts[i]?.from, parts[i]?.to) }));
  return [filled(partsOf(a), other, partsOf(b)), filled(partsOf(b), one, partsOf(a))];
}

/** A copy directly after the original. An item of a list needs no name. */
export function copied(toml: Toml, path: Path, name = ""): Change[] {
  const { text } = toml;
  const [piece, node, parent] = [pieceAt(toml, path), nodeAt(toml.root, path), path.slice(0, -1)];
  if (!piece) return node ? new TomlEdit(toml).set([...parent, name], valueOf(node)).changes() : [];
  const { from, to } = piece.body;
  const renames = piece.keys.map((key) => ({ from: key.from - from, to: key.to - from, insert: keyText(name) }));
  const copy = applied(text.slice(from, to), renames);
  if (piece.form === "item")
    return new TomlEdit(toml).insert(parent, Number(path.at(-1)) + 1, [new Verbatim(copy)]).changes();
  if (piece.form.startsWith("inline")) return [{ from: to, to, insert: `, ${copy}` }];
  const at = nextLine(text, to);
  const gap = (at === lineStart(text, at) ? "" : "\n") + (piece.form.startsWith("block") ? "\n" : "");
  return [{ from: at, to: at, insert: `${gap}${indentAt(text, from)}${copy}\n` }];
}
