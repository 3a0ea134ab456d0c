// The items of a kit, as its files have them.
import { tomlIn } from "../edit/draft";
import { childOf, childrenOf, type Node, type Path, textOf } from "../edit/toml";
import type { Key, Reference, Section } from "../engine/protocol";
import { type Files, isKitFile, sortedPaths } from "../kit/files";
import { plain } from "../ui/words";

/** A place in a file: a path of keys in TOML, a row and a column in CSV, or a sheet before those in a workbook. */
export interface Spot {
  file: string;
  path: Path;
}

/** An item, and where it is written: in TOML, or as a row of a spreadsheet. */
export interface Named extends Spot {
  section: string;
  /** Empty for a rule or an example that has none. */
  id: string;
  title: string;
}

export interface Entry extends Named {
  node: Node;
}

/** An option's equipment may be of either kind, which its keys do not say. */
const withSections = (key: Key): Key =>
  ["replaces", "with"].includes(key.name) && !key.section ? { ...key, section: "weapons abilities" } : key;

/** A key that a table has from its base, and also of its own, is the later one. */
export const keysOf = (reference: Reference, what: string | null | undefined): Key[] => [
  ...new Map(reference.tables[what ?? ""]?.map((key) => [key.name, withSections(key)])).values(),
];

/** Whether a bare word in such a list is the id of something to show. */
export const holdsBlocks = (key: Key | undefined): boolean => !!key?.inner && ["blocks", "briefing"].includes(key.name);

/** The key that a bare value stands for, where a table with these keys could have been written. */
export const mainKey = (keys: Key[]): Key | undefined =>
  keys.find(({ name }) => name === "value") ??
  keys.find(({ required }) => required) ??
  keys.find(({ name }) => name === "title");

export const topKey = (reference: Reference, name: string): Key | undefined =>
  keysOf(reference, reference.roots.kit).find((key) => key.name === name);

export const sectionNamed = (reference: Reference, name: string): Section | undefined =>
  reference.sections.find((section) => section.name === name);

/** Whether a section's items are the rows of a spreadsheet, beside any that are written out. */
export const hasSheet = (key: Key | undefined, section: Node | undefined): boolean =>
  !!key?.beside && textOf(childOf(section, "file")) !== "";

export function entriesIn(files: Files, reference: Reference, paths = sortedPaths(files).filter(isKitFile)): Entry[] {
  return paths.flatMap((file) =>
    childrenOf(tomlIn(files.get(file))?.root).flatMap(([name, holder]) => {
      const [section, key] = [String(name), topKey(reference, String(name))];
      if (!sectionNamed(reference, section)) return [];
      const isAboutRows = (step: string | number, node: Node): boolean =>
        hasSheet(key, holder) &&
        (node.kind !== "table" || keysOf(reference, key?.beside).some((own) => own.name === step));
      return childrenOf(holder).flatMap(([step, node]): Entry[] => {
        const id = typeof step === "string" ? step : textOf(childOf(node, "id"));
        const title = textOf(childOf(node, "title")) || plain(id) || "Untitled";
        return isAboutRows(step, node) ? [] : [{ file, path: [section, step], section, id, title, node }];
      });
    }),
  );
}

/** As the engine matches a name to an id or a title. */
export const nameKey = (name: string): string =>
  name
    .trim()
    .toLowerCase()
    .replaceAll("’", "'")
    .replace(/[\s_-]+/g, " ");

const looksLikeDice = (id: string): boolean => /^d\d+(k[hl]\d*)?$/i.test(id);

/** "Battle cannon" is battle_cannon. `noun` goes before what could not start an id. */
export function idFor(title: string, noun: string, isTaken: (id: string) => boolean = () => false): string {
  const letters = title
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\p{M}'’]/gu, "");
  const word = letters
    .replace(/[^a-z0-9]+/g, "_")
    .slice(0, 40)
    .replace(/^_|_$/g, "");
  const id =
    /^[a-z]/.test(word) && !looksLikeDice(word) ? word : [noun.replaceAll(" ", "_"), word].filter(Boolean).join("_");
  let free = id;
  for (let number = 2; isTaken(free); number++) free = `${id}${/\d$/.test(id) ? "_" : ""}${number}`;
  return free;
}

export function faultOfId(id: string, isTaken: (id: string) => boolean): string | undefined {
  if (!/^[A-Za-z]\w*$/.test(id) || looksLikeDice(id))
    return "Use letters, digits and _, starting with a letter. It cannot look like dice.";
  return isTaken(id) ? `The name ${id} is already in use.` : undefined;
}

const headings: Record<string, string> = {
  kit: "Title and look",
  words: "Fixed words",
  secrets: "Secret words",
  constants: "Numbers",
  references: "Quick references",
  odds: "Odds tables",
};

export const headingOf = (section: string): string => headings[section] ?? plain(section);

const groups: [title: string, sections: string][] = [
  ["Rules and dice", "rules constants tables modifiers procedures odds examples diagrams flowcharts rulings"],
  ["Forces", "sides players factions unit_types units weapons abilities rosters stats tracks"],
  ["On the table", "maps terrain scenarios decks counters references tools forms"],
];

/** A kind that is not listed above joins the last group. */
export function groupsOf({ sections }: Reference): { title: string; sections: Section[] }[] {
  const order = groups.flatMap(([, names]) => names.split(" "));
  const others = sections.filter(({ name }) => !order.includes(name));
  return groups.map(([title, names], i) => ({
    title,
    sections: [
      ...names.split(" ").flatMap((name) => sections.filter((section) => section.name === name)),
      ...(i === groups.length - 1 ? others : []),
    ],
  }));
}
