// What a new item starts with: the least that prints, and that shows what to fill in.
import type { Fields, Value } from "../edit/values";
import type { Design } from "./design";
import { keysOf, topKey } from "./items";

const seeds: Record<string, Fields> = {
  rules: { text: "" },
  rulings: { note: "What was decided, and why." },
  tables: {
    roll: "d6",
    rows: [
      ["1-3", "Miss"],
      ["4-6", "Hit"],
    ],
  },
  modifiers: { entries: [{ id: "cover", label: "In cover", add: -1 }] },
  procedures: { formula: "Roll a die: 4 or more succeeds", steps: "d6 >= 4" },
  odds: { of: "count(dice, d6 >= 4)", rows: "dice in 1..6" },
  examples: { of: "2d6", dice: [3, 4] },
  decks: { back: true, cards: [] },
  counters: { pieces: [] },
  maps: { width: 48, height: 36, features: [] },
  terrain: { like: "scrub" },
  tracks: { boxes: 6 },
  tools: { type: "ruler", length: 6 },
  forms: { lines: 5 },
  rosters: { units: [] },
  references: { blocks: [{ title: "Each turn", text: "1. Move.\n2. Fire." }] },
  diagrams: {
    features: [
      { type: "base", label: "A", at: [0, 0] },
      { type: "base", label: "B", at: [6, 0] },
      { type: "measure", points: ["A", "B"] },
    ],
  },
  flowcharts: { steps: [{ title: "Move" }, { title: "Fire" }, { title: "Rally" }] },
};

export function seedOf(design: Design, section: string, title: string | undefined): Value {
  const { reference } = design;
  const keys = keysOf(reference, topKey(reference, section)?.inner);
  const only = (kind: string): string | undefined => {
    const all = design.namesOf(kind);
    return all.length === 1 ? all[0]?.id : undefined;
  };
  if (section === "constants") return 0;
  const required = keys
    .filter((key) => key.required)
    .map((key): [string, Value] => [key.name, key.type === "list" ? [] : (key.choices[0] ?? "")]);
  const isBuiltIn = section === "terrain" && reference.motifs.some(({ name }) => name === title?.toLowerCase());
  const links: Record<string, Fields> = {
    units: { side: design.namesOf("sides")[0]?.id },
    unit_types: { faction: only("factions") },
    rosters: { faction: only("factions") },
    scenarios: { map: only("maps") },
  };
  return { title, ...links[section], ...Object.fromEntries(required), ...(isBuiltIn ? {} : seeds[section]) };
}
