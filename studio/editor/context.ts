// What stands at a position in the editor, in the kit's own terms.
import type { EditorState } from "@codemirror/state";
import type { Item, Key } from "../engine/protocol";
import { follow } from "./keys";
import { type Dialect, scanTo } from "./scanner";

/** All of it is the engine's word, and may change between calls. */
export interface Knowledge {
  dialect(): Dialect;
  items(): Item[];
  audiences(): string[];
  paths(): string[];
}

export type Role =
  | { is: "key"; among: Key[]; inHeader: boolean }
  | { is: "value"; of: Key | undefined; isQuoted: boolean }
  | { is: "steps"; mayBeDirective: boolean; afterDirective: string; isQuoted: boolean }
  | { is: "link" };

export interface Word {
  from: number;
  to: number;
  text: string;
  role: Role;
}

function roleAt(state: EditorState, from: number, dialect: Dialect): Role | undefined {
  const scan = scanTo(state.doc, from, dialect);
  if (!scan) return undefined;
  const before = state.sliceDoc(state.doc.lineAt(from).from, from);
  if (scan.inPlaceholder || scan.inner === "steps") {
    const afterDirective = /\{\{\s*(\w+)\s+$/.exec(before)?.[1] ?? "";
    return {
      is: "steps",
      mayBeDirective: /\{\{\s*$/.test(before),
      afterDirective,
      isQuoted: /[[,(]\s*["']$/.test(before),
    };
  }
  if (scan.inner === "markdown") return before.endsWith("](#") ? { is: "link" } : undefined;
  const reached = follow(dialect.reference, dialect.root, [...scan.table, ...scan.key]);
  if (scan.expects === "value") return { is: "value", of: reached.key, isQuoted: scan.inner !== null };
  return { is: "key", among: reached.next, inHeader: scan.expects === "header" };
}

export function wordAt(state: EditorState, position: number, knowledge: Knowledge): Word | undefined {
  const line = state.doc.lineAt(position);
  const around = (letters: string): [number, number] => [
    position -
      (new RegExp(`[${letters}]*$`, "u").exec(state.sliceDoc(Math.max(line.from, position - 200), position))?.[0]
        .length ?? 0),
    position + (new RegExp(`^[${letters}]*`, "u").exec(state.sliceDoc(position, line.to))?.[0].length ?? 0),
  ];
  let [from, to] = around("\\p{L}\\p{N}_");
  const role = roleAt(state, from, knowledge.dialect());
  // Options such as ink-saver, and paths, are single words.
  if (role?.is === "value" || (role?.is === "steps" && role.afterDirective === "icon"))
    [from, to] = around("\\p{L}\\p{N}_./-");
  return role && { from, to, text: state.sliceDoc(from, to), role };
}

/** The items that a word in this role could name, the likeliest first. */
export function itemsFor(role: Role, knowledge: Knowledge): Item[] {
  const items = knowledge.items();
  if (role.is === "key" || (role.is === "steps" && role.isQuoted)) return [];
  if (role.is === "value") {
    const sections = role.of?.type === "audience" ? ["sides", "players"] : role.of?.section.split(" ");
    return role.of?.type === "id" && !role.of.section ? [] : items.filter((item) => sections?.includes(item.section));
  }
  const isPrinted = role.is === "link" || ["show", "mark", "page"].includes(role.afterDirective);
  const isRead = (item: Item): boolean => item.callable || ["constants", "decks"].includes(item.section);
  return isPrinted ? items.filter((item) => item.section !== "constants") : items.filter(isRead);
}

export function itemNamed(word: Word, knowledge: Knowledge): Item | undefined {
  const named = itemsFor(word.role, knowledge).find((item) => item.id === word.text);
  if (named || word.role.is === "key") return named;
  // A modifier leads to its list, and a name after a dot, as in sides.red, to whatever has it.
  const isMember = word.role.is === "steps" && word.role.isQuoted;
  return knowledge.items().find((item) => (isMember ? item.members.includes(word.text) : item.id === word.text));
}
