// Which aid to show beside an item.
import { Lines } from "../edit/changes";
import { csvIn, textIn, tomlIn } from "../edit/draft";
import { blocksUnder, pairsNaming } from "../edit/layout";
import { childOf, isInline, nodeAt, textOf } from "../edit/toml";
import type { Aid, Calls } from "../engine/protocol";
import { type Files, isSheet } from "../kit/files";
import type { Entry, Spot } from "./items";

/** What the files that print a section's items are called, the likeliest first. Anything else is in the rulebook. */
const stems: Record<string, string[]> = {
  odds: ["odds"],
  decks: ["deck"],
  maps: ["map"],
  references: ["reference"],
  sides: ["sheets"],
  players: ["sheets"],
  units: ["sheets"],
  stats: ["sheets", "army"],
  tracks: ["sheets", "tracks"],
  unit_types: ["army", "sheets"],
  factions: ["army"],
  rosters: ["roster"],
  counters: ["counters"],
  tools: ["tools", "tool"],
  forms: ["form", "forms"],
  terrain: ["map"],
  scenarios: ["handout"],
};

export function aidFor(
  section: string,
  entry: Entry | undefined,
  all: Aid[],
  current: Aid | undefined,
): Aid | undefined {
  const owners = [entry?.id, ...["faction", "side"].map((key) => textOf(childOf(entry?.node, key)))];
  const isOwn = ({ stem, audience }: Aid): boolean =>
    owners.some((id) => id && (stem.endsWith(`-${id}`) || audience === id));
  const kinds = stems[section] ?? ["rulebook"];
  const likely = kinds.flatMap((kind) => all.filter(({ stem }) => stem.split("-")[0] === kind));
  const own = likely.filter(isOwn);
  // An item with a file to itself waits for that.
  if (
    entry &&
    own.length === 0 &&
    kinds.length === 1 &&
    likely.every(({ stem }) => stem.includes("-")) &&
    section !== "terrain"
  )
    return undefined;
  const best = own.length > 0 ? own : likely;
  return best.find(({ stem, audience }) => stem === current?.stem && audience === current.audience) ?? best[0];
}

/** Where the words of an item or a row are written. A rule's title is left out, since the contents print that too. */
export function linesOf(files: Files, { file, path }: Spot): Calls["find"][0] | undefined {
  const [bytes, isRow] = [files.get(file), isSheet(file)];
  const toml = isRow ? undefined : tomlIn(bytes);
  const node = nodeAt(toml?.root, path);
  const own = textOf(childOf(node, "file"));
  if (own) return { file: own, line: 1, end_line: 1e9 };
  const whole = isRow
    ? csvIn(bytes)?.rows[Number(path[0])]
    : path[0] === "rules"
      ? childOf(node, "text")
      : node && isInline(node) && node;
  const parts = whole ? [whole] : toml ? [...pairsNaming(toml, path), ...blocksUnder(toml, path)] : [];
  const [first, last, lines] = [parts[0], parts.at(-1), new Lines(textIn(bytes) ?? "")];
  return first && last && { file, line: lines.position(first.from).line, end_line: lines.position(last.to).line };
}
