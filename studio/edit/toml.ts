// Reads TOML into a tree that knows where each part of it stands, so that one part can be changed alone.
// The engine judges a kit. This refuses only what it cannot follow.
import type { Range } from "./changes";

export type Path = readonly (string | number)[];

export interface Scalar extends Range {
  kind: "scalar";
  value: string | number | boolean;
  /** Empty unless it is a string. */
  quote: string;
  /** As a person would read it: a string's value, and anything else as it was typed. */
  text: string;
}

export interface List extends Range {
  kind: "list";
  items: Node[];
  /** Its items are under [[headers]], and its own range means nothing. */
  isHeaded: boolean;
}

export interface Table extends Range {
  kind: "table";
  entries: Map<string, Node>;
  /** Only an inline table's range is its text. An implied one is merely named in a longer header. */
  form: "header" | "implied" | "dotted" | "inline";
  /** Those written directly in it, if it is inline or has a header. */
  pairs: Pair[];
}

export type Node = Scalar | List | Table;

/** One part of a dotted key or a header, and how long the path is up to and with it. */
export interface KeyPart extends Range {
  name: string;
  depth: number;
}

export interface Pair extends Range {
  path: Path;
  keys: KeyPart[];
  value: Node;
  owner: Table;
}

/** A header and the pairs under it. The first is the top of the file, and has no header. */
export interface Block extends Range {
  path: Path;
  keys: KeyPart[];
  table: Table;
}

export interface Toml {
  text: string;
  root: Table;
  blocks: Block[];
}

export class Unreadable extends Error {}

const escapes: Record<string, string> = { b: "\b", t: "\t", n: "\n", f: "\f", r: "\r", '"': '"', "\\": "\\" };

function unescaped(raw: string): string {
  return raw.replace(/\\(?:[ \t]*\n\s*|u(\w{4})|U(\w{8})|(.))/g, (_, short?: string, long?: string, mark?: string) => {
    const code = parseInt(short ?? long ?? "", 16);
    if (code <= 0x10ffff) return String.fromCodePoint(code);
    if (short ?? long ?? (mark !== undefined && escapes[mark] === undefined)) throw new Unreadable();
    return escapes[mark ?? ""] ?? "";
  });
}

const patterns = {
  space: /[ \t]*/y,
  gap: /(?:\s+|#[^\n]*)*/y,
  lineEnd: /[ \t]*(?:#[^\n]*)?(?:\r?\n|$)/y,
  bareKey: /[\w-]+/y,
  string: /'''[^]*?'{3,5}|"""(?:[^\\]|\\[^])*?"{3,5}|'[^'\n]*'|"(?:[^"\\\n]|\\.)*"/y,
  number: /[+-]?(?:0x[\da-f_]+|0o[0-7_]+|0b[01_]+|\d[\d_]*(?:\.[\d_]+)?(?:e[+-]?\d+)?|inf|nan)(?=[\s,\]}#]|$)/iy,
  boolean: /true|false/y,
  date: /\d{4}-\d\d-\d\d(?:[Tt ]\d\d:[\d:.]+(?:[Zz]|[+-]\d\d:\d\d)?)?|\d\d:\d\d:[\d.]+/y,
};
const deepest = 200;

const newTable = (form: Table["form"], from: number): Table => ({
  kind: "table",
  entries: new Map(),
  form,
  pairs: [],
  from,
  to: from,
});

class Parser {
  private at = 0;

  constructor(private readonly text: string) {}

  parse(): Toml {
    const root = newTable("header", 0);
    let block: Block = { path: [], keys: [], table: root, from: 0, to: 0 };
    const blocks = [block];
    for (this.take("gap"); this.at < this.text.length; this.take("gap")) {
      if (this.text[this.at] === "[") blocks.push((block = this.header(root)));
      else this.pair(block.table, block.path);
      block.to = this.at;
      if (this.take("lineEnd") === undefined) throw new Unreadable();
    }
    return { text: this.text, root, blocks };
  }

  private take(name: keyof typeof patterns): string | undefined {
    const pattern = patterns[name];
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  private eat(mark: string): boolean {
    const isThere = this.text.startsWith(mark, this.at);
    if (isThere) this.at += mark.length;
    return isThere;
  }

  private expect(mark: string): void {
    if (!this.eat(mark)) throw new Unreadable();
  }

  private keys(depth: number): KeyPart[] {
    const keys: KeyPart[] = [];
    do {
      this.take("space");
      const from = this.at;
      const name = this.take("bareKey") ?? this.string()?.text;
      if (name === undefined || keys.length > deepest) throw new Unreadable();
      keys.push({ name, from, to: this.at, depth: depth + keys.length + 1 });
      this.take("space");
    } while (this.eat("."));
    return keys;
  }

  private header(root: Table): Block {
    const from = this.at++;
    const isListed = this.eat("[");
    const [keys, path] = [this.keys(0), [] as (string | number)[]];
    this.expect(isListed ? "]]" : "]");
    let table = root;
    for (const key of keys) {
      const isNewItem = isListed && key === keys.at(-1);
      const fresh: Node = isNewItem
        ? { kind: "list", items: [], isHeaded: true, from, to: from }
        : newTable("implied", from);
      let node: Node | undefined = table.entries.get(key.name) ?? fresh;
      table.entries.set(key.name, node);
      key.depth = path.push(key.name);
      if (node.kind === "list" && node.isHeaded) {
        if (isNewItem) node.items.push(newTable("implied", from));
        path.push(node.items.length - 1);
        node = node.items.at(-1);
      } else if (isNewItem) throw new Unreadable();
      if (node?.kind !== "table" || node.form === "inline") throw new Unreadable();
      table = node;
    }
    if (table.form !== "implied") throw new Unreadable();
    Object.assign(table, { form: "header", from, to: this.at });
    return { path, keys, table, from, to: this.at };
  }

  private pair(owner: Table, base: Path): void {
    const [from, keys] = [this.at, this.keys(base.length)];
    const path = [...base, ...keys.map(({ name }) => name)];
    this.expect("=");
    this.take("space");
    let table = owner;
    for (const { name } of keys.slice(0, -1)) {
      const inner = table.entries.get(name) ?? newTable("dotted", from);
      if (inner.kind !== "table" || inner.form !== "dotted") throw new Unreadable();
      table.entries.set(name, inner);
      table = inner;
    }
    const [name, value] = [String(path.at(-1)), this.value(path)];
    if (table.entries.has(name)) throw new Unreadable();
    table.entries.set(name, value);
    owner.pairs.push({ path, keys, value, owner, from, to: this.at });
  }

  private value(path: Path): Node {
    const from = this.at;
    if (path.length > deepest) throw new Unreadable();
    if (this.eat("[")) {
      const items: Node[] = [];
      this.sequence("]", () => items.push(this.value([...path, items.length])));
      return { kind: "list", items, isHeaded: false, from, to: this.at };
    }
    if (this.eat("{")) {
      const table = newTable("inline", from);
      this.sequence("}", () => this.pair(table, path));
      return Object.assign(table, { to: this.at });
    }
    return this.string() ?? this.word();
  }

  private sequence(close: string, readItem: () => unknown): void {
    for (this.take("gap"); !this.eat(close); this.take("gap")) {
      readItem();
      this.take("gap");
      if (!this.eat(",")) return this.expect(close);
    }
  }

  private string(): Scalar | undefined {
    const [from, raw] = [this.at, this.take("string")];
    if (raw === undefined) return undefined;
    const quote = raw.length >= 6 && /^('''|""")/.test(raw) ? raw.slice(0, 3) : raw.charAt(0);
    const inner = raw.slice(quote.length, -quote.length).replaceAll("\r\n", "\n").replace(/^\n/, "");
    const value = quote.startsWith('"') ? unescaped(inner) : inner;
    return { kind: "scalar", value, text: value, quote, from, to: this.at };
  }

  private word(): Scalar {
    const [from, number] = [this.at, this.take("number")];
    const text = number ?? this.take("boolean") ?? this.take("date");
    if (text === undefined) throw new Unreadable();
    const other = text === "true" || text === "false" ? text === "true" : text;
    const value = number === undefined ? other : Number(number.replaceAll("_", ""));
    return { kind: "scalar", value, text, quote: "", from, to: this.at };
  }
}

/** Throws Unreadable. */
export const parseToml = (text: string): Toml => new Parser(text).parse();

export function childOf(node: Node | undefined, step: string | number): Node | undefined {
  if (node?.kind === "table") return node.entries.get(String(step));
  return node?.kind === "list" && typeof step === "number" ? node.items[step] : undefined;
}

export const nodeAt = (node: Node | undefined, path: Path): Node | undefined =>
  path.reduce<Node | undefined>(childOf, node);

export function childrenOf(node: Node | undefined): [string | number, Node][] {
  return node?.kind === "table" ? [...node.entries] : node?.kind === "list" ? [...node.items.entries()] : [];
}

/** Empty unless it is a single value. */
export const textOf = (node: Node | undefined): string => (node?.kind === "scalar" ? node.text : "");

/** One item may stand for a list of one. */
export const itemsOf = (node: Node | undefined): Node[] => (!node ? [] : node.kind === "list" ? node.items : [node]);

export const startsWith = (path: Path, start: Path): boolean => start.every((step, i) => path[i] === step);
export const samePath = (a: Path, b: Path): boolean => a.length === b.length && startsWith(a, b);

/** Whether its text is all in one piece, after an = or within brackets. */
export const isInline = (node: Node): boolean =>
  node.kind === "scalar" || (node.kind === "list" ? !node.isHeaded : node.form === "inline");

/** The innermost thing that is written at an offset. */
export function pathAt({ blocks }: Toml, offset: number): Path {
  const holds = ({ from, to }: Range): boolean => from <= offset && offset < to;
  const within = (node: Node, path: Path): Path => {
    if (node.kind === "scalar") return path;
    if (node.kind === "table") {
      const pair = node.pairs.find(holds);
      return pair ? within(pair.value, pair.path) : path;
    }
    const index = node.items.findIndex(holds);
    const item = node.items[index];
    return item ? within(item, [...path, index]) : path;
  };
  const block = blocks.findLast(({ from }) => from <= offset);
  return block ? within(block.table, block.path) : [];
}
