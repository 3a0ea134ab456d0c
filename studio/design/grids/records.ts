// Tables in TOML as the rows of a grid, with a column for each key and each stat.
import { type Signal } from "@preact/signals";
import { childOf, childrenOf, type Node, nodeAt, type Path } from "../../edit/toml";
import type { TomlEdit } from "../../edit/tomlEdit";
import { type Fields, isFields } from "../../edit/values";
import type { Key } from "../../engine/protocol";
import { Refusal } from "../../kit/files";
import { plain } from "../../ui/words";
import type { Design } from "../design";
import { labelOf } from "../forms/Field";
import { optionsFor } from "../forms/Pickers";
import { idFor, keysOf, nameKey } from "../items";
import { cellText, cellValue, type Column, coreOf, isHeader, isPlain, keyHeaded, type Written } from "./rows";

const usualColumns: Record<string, string> = {
  cards: "title text count",
  pieces: "title value icon side count",
  entries: "label add times group",
  units: "title side type figures count",
  unit_types: "title faction figures points keywords weapons abilities",
  weapons: "title",
  options: "title replaces with points max",
};

/** A column's name is its key, or "stats." and the stat's. */
export class Records {
  readonly keys: Key[];
  readonly columns: Column[];
  private readonly hasStats: boolean;

  /** `shown` has the names of the columns so far, and this adds any that it lacks. */
  constructor(
    private readonly design: Design,
    private readonly list: Key,
    readonly nodes: Node[],
    private readonly shown: Signal<string[]>,
  ) {
    this.keys = keysOf(design.reference, list.inner);
    this.hasStats = this.keys.some(({ name, by_name }) => name === "stats" && by_name);
    const isEasy = ({ name, type, inner }: Key): boolean =>
      !inner && type !== "table" && !["id", "print", "note", "origin", "audience", "file", "sheet"].includes(name);
    const usual =
      usualColumns[list.name]?.split(" ") ??
      this.keys
        .filter(isEasy)
        .slice(0, 4)
        .map(({ name }) => name);
    const used = new Set<string>();
    for (const node of nodes) {
      for (const [name, inner] of childrenOf(node)) {
        if (name === "stats" && this.hasStats) for (const [stat] of childrenOf(inner)) used.add(`stats.${stat}`);
        else if (name !== "id" && (isPlain(inner) || name === "points")) used.add(String(name));
      }
    }
    const isWanted = (name: string): boolean => {
      const section = this.keyOf(name)?.section ?? "";
      return (
        !!this.keyOf(name) &&
        (this.keyOf(name)?.type !== "id" ||
          design.namesOf(...section.split(" ")).length > 0 ||
          !!this.keyOf(name)?.choices.length)
      );
    };
    const required = this.keys.filter((key) => key.required && key.name !== "id" && !key.inner).map(({ name }) => name);
    const isOffered = (name: string, i: number): boolean =>
      isWanted(name) && (nodes.length < 3 || i === 0 || used.has(name));
    const names = shown.value;
    // Once a column has shown it keeps its place, even if it is emptied.
    const isList = (name: string): number => Number(this.keyOf(name)?.type === "list" && list.name !== "options");
    const first = [...usual.filter(isOffered), ...required, ...used].sort((a, b) => isList(a) - isList(b));
    for (const name of names.length === 0 ? first : used) if (!names.includes(name)) names.push(name);
    this.columns = names.map((name) => this.columnOf(name));
  }

  get spare(): string[] {
    return this.keys
      .filter((key) => key.type !== "table" && !key.inner && !this.columns.some(({ name }) => name === key.name))
      .map(labelOf);
  }

  pathOf(name: string): Path {
    return this.hasStats && name.startsWith("stats.") ? ["stats", name.slice("stats.".length)] : [name];
  }

  text(row: number, { name }: Column): string {
    return cellText(nodeAt(this.nodes[row], this.pathOf(name)));
  }

  columnAt(path: Path): number {
    return this.columns.findIndex(({ name }) => this.pathOf(name).every((step, i) => path[i] === step));
  }

  /** A heading that is no key is a stat, or a field of the author's own, where there can be those. */
  nameFor(heading: string): string | undefined {
    const own = this.columns.find(({ label }) => nameKey(label) === nameKey(heading))?.name;
    const key = keyHeaded(this.keys, heading);
    const isStat = this.hasStats && key?.type === "id" && this.design.namesOf(key.section).length === 0;
    if (own ?? (key && !isStat)) return own ?? key?.name;
    if (heading === "") return undefined;
    if (this.hasStats) return `stats.${idFor(heading, "stat")}`;
    return this.design.reference.open_tables.includes(this.list.inner ?? "") ? idFor(heading, "field") : undefined;
  }

  header(pasted: string[][]): string[] | undefined {
    const isKnown = (heading: string): boolean =>
      !!keyHeaded(this.keys, heading) || this.columns.some(({ label }) => nameKey(label) === nameKey(heading));
    if (!isHeader(pasted, isKnown)) return undefined;
    const names = pasted[0]?.map((heading) => this.nameFor(heading)) ?? [];
    // A first column under a word such as Unit or Card holds the names.
    const main = this.columns[0]?.name ?? "";
    if (["title", "label"].includes(main) && !names.includes(main) && !isKnown(pasted[0]?.[0] ?? "")) names[0] = main;
    return names as string[];
  }

  /** Gives why not, if it cannot be added. */
  addColumn(heading: string): string | undefined {
    const name = this.nameFor(heading);
    if (name === undefined) return `These have no ${heading}. Choose from ${this.spare.join(", ").toLowerCase()}.`;
    this.shown.value = [...new Set([...this.columns.map((column) => column.name), name])];
    return undefined;
  }

  forget(column: Column): void {
    this.shown.value = this.shown.peek().filter((name) => name !== column.name);
  }

  set(edit: TomlEdit, record: Path, { name, text }: Written): void {
    const path = [...record, ...this.pathOf(name)];
    const node = nodeAt(edit.toml.root, path);
    if (!isPlain(node) && text !== "")
      throw new Refusal(`${plain(name)} has more in it than a cell can show. Change it in the form below.`);
    const isWrapped = coreOf(node) !== node && text !== "";
    edit.set(isWrapped ? [...path, "value"] : path, cellValue(text, this.keyOf(name), coreOf(node)));
  }

  /** The records that some cells make, for the rows past the last. */
  fresh(cells: Written[]): Fields[] {
    const rows = new Map<number, Fields>();
    for (const { row, name, text } of cells.filter((cell) => cell.row >= this.nodes.length && cell.text !== "")) {
      const [fields, [first = "", stat]] = [rows.get(row) ?? {}, this.pathOf(name)];
      const [value, stats] = [cellValue(text, this.keyOf(name), undefined), fields[first]];
      fields[first] = stat === undefined ? value : { ...(isFields(stats) ? stats : {}), [stat]: value };
      rows.set(row, fields);
    }
    return [...rows.values()];
  }

  /** For a list whose records are called by an id that is theirs alone, as modifiers are. */
  withIds(records: Fields[]): Fields[] {
    if (!this.keyOf("id")?.required) return records;
    const taken = new Set(this.nodes.map((node) => cellText(childOf(node, "id"))));
    return records.map((fields) => {
      const words = String(fields.label ?? fields.title ?? "")
        .split(" ")
        .slice(-3)
        .join(" ");
      const id = String(fields.id ?? idFor(words, "entry", (other) => taken.has(other)));
      taken.add(id);
      return { id, ...fields };
    });
  }

  private keyOf(name: string): Key | undefined {
    return this.keys.find((key) => key.name === name);
  }

  private columnOf(name: string): Column {
    const key = this.keyOf(name);
    if (!key) return { name, label: plain(String(this.pathOf(name).at(-1))) };
    const own = {
      icon: this.design.reference.icons.slice(0, 60),
      colour: Object.keys(this.design.reference.colours),
      boolean: ["true", "false"],
    }[key.type];
    const audiences =
      key.type === "audience" ? [...this.design.namesOf("sides", "players").map(({ id }) => id), "umpire"] : undefined;
    return {
      name,
      label: labelOf(key),
      letters: key.type === "markdown" ? 30 : ["title", "label"].includes(name) ? 16 : 0,
      choices: own ?? audiences ?? optionsFor(this.design, key).map(([value]) => value),
    };
  }
}
