// Which aid to show beside an item.
import { Lines } from "../edit/changes";
import { tomlIn } from "../edit/draft";
import { blocksUnder, pairsNaming } from "../edit/layout";
import { childOf, textOf } from "../edit/toml";
import type { Aid, Calls } from "../engine/protocol";
import type { Files } from "../kit/files";
import type { Entry } from "./items";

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

/** Where an item's words are written. A rule's title is left out, since the contents print that too. */
export function linesOf(files: Files, { file, path, node, section }: Entry): Calls["find"][0] | undefined {
  const [toml, own] = [tomlIn(files.get(file)), textOf(childOf(node, "file"))];
  if (own) return { file: own, line: 1, end_line: 1e9 };
  if (!toml) return undefined;
  const text = section === "rules" && childOf(node, "text");
  const parts = text ? [text] : [...pairsNaming(toml, path), ...blocksUnder(toml, path)];
  const lines = new Lines(toml.text);
  return { file, line: lines.position(parts[0]?.from ?? 0).line, end_line: lines.position(parts.at(-1)?.to ?? 0).line };
}
