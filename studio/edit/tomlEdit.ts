// The smallest changes to a TOML file that give it new values. Comments, order, quotes and spacing stay as they are.
import { type Change, difference, lineStart, nextLine, type Range } from "./changes";
import { blockLines, blocksUnder, floorOf, indentAt, linesOf, pairsNaming, type Splice, spliced } from "./layout";
import { childOf, isInline, type List, type Node, nodeAt, type Path, type Scalar, type Table, type Toml } from "./toml";
import { type Fields, fieldsOf, isFields, keyText, pairText, quoted, type Value, Verbatim, written } from "./values";

function isSame(node: Node | undefined, value: Value | undefined): boolean {
  if (!node || value === undefined) return !node && value === undefined;
  if (node.kind === "scalar") return value instanceof Verbatim ? value.toml === node.text : value === node.value;
  if (node.kind === "list")
    return (
      Array.isArray(value) &&
      value.length === node.items.length &&
      node.items.every((item, i) => isSame(item, value[i]))
    );
  const fields = isFields(value) ? fieldsOf(value) : undefined;
  return fields?.length === node.entries.size && fields.every(([key, inner]) => isSame(node.entries.get(key), inner));
}

const isListOfTables = (value: Value): value is Fields[] =>
  Array.isArray(value) && value.length > 0 && value.every(isFields);

const headerText = (path: Path): string =>
  path
    .filter((step) => typeof step === "string")
    .map(keyText)
    .join(".");

const bodyText = (fields: Fields): string =>
  fieldsOf(fields)
    .map(([key, value]) => `${pairText([key], value)}\n`)
    .join("");

/** A section of items has a header for each, as in [tables.fire]. */
function blockTexts(path: Path, value: Fields | Fields[]): string[] {
  if (Array.isArray(value)) return value.map((fields) => `[[${headerText(path)}]]\n${bodyText(fields)}`);
  const fields = fieldsOf(value);
  if (path.length === 1 && fields.length > 0 && fields.every(([, inner]) => isFields(inner)))
    return fields.flatMap(([key, inner]) => blockTexts([...path, key], inner as Fields));
  return [`[${headerText(path)}]\n${bodyText(value)}`];
}

/** Gathers edits to different parts of one file. Every path is of the file as it was read. */
export class TomlEdit {
  private readonly made: Change[] = [];
  private readonly splices = new Map<Node, Splice>();
  private readonly additions = new Map<Table, { path: Path; fields: Fields }>();
  private readonly newLines: { at: number; text: string }[] = [];
  private readonly newBlocks: { at: number; text: string }[] = [];

  constructor(readonly toml: Toml) {}

  /** With no value, it is removed. Tables that lead to it are made if need be. */
  set(path: Path, value: Value | undefined): this {
    const node = nodeAt(this.toml.root, path);
    if (value === undefined) return this.remove(path);
    if (!node) this.add(path, value);
    else if (isSame(node, value)) return this;
    else if (node.kind === "table" && isFields(value)) this.setFields(path, node, value);
    else if (node.kind === "list" && Array.isArray(value) && (!node.isHeaded || isListOfTables(value)))
      this.setItems(path, node, value);
    else if (isInline(node)) this.replace(path, node, value);
    else this.remove(path).add(path, value);
    return this;
  }

  remove(path: Path): this {
    const [parent, node] = [nodeAt(this.toml.root, path.slice(0, -1)), nodeAt(this.toml.root, path)];
    if (!node) return this;
    if (parent?.kind === "list" && !parent.isHeaded) this.spliceOf(parent).removed.add(Number(path.at(-1)));
    for (const pair of pairsNaming(this.toml, path)) {
      if (isInline(pair.owner)) this.spliceOf(pair.owner).removed.add(pair.owner.pairs.indexOf(pair));
      else this.made.push({ ...linesOf(this.toml.text, pair, floorOf(pair)), insert: "" });
    }
    for (const block of isInline(node) ? [] : blocksUnder(this.toml, path)) {
      const { from, to } = blockLines(this.toml, block);
      const blank = /(?<=\n)\r?\n$/.exec(this.toml.text.slice(Math.max(0, from - 3), from))?.[0] ?? "";
      this.made.push({ from: from - blank.length, to, insert: "" });
    }
    return this;
  }

  /** Puts values into a list, before the item that has that index. */
  insert(path: Path, index: number, values: Value[]): this {
    const list = nodeAt(this.toml.root, path);
    if (values.length === 0) return this;
    if (!list) return this.set(path, values);
    if (list.kind !== "list") {
      const only = new Verbatim(this.toml.text.slice(list.from, list.to));
      if (!isInline(list)) throw new Error(`${headerText(path)} is not a list`);
      this.replace(path, list, index === 0 ? [...values, only] : [only, ...values]);
    } else if (list.isHeaded) {
      const at = index > 0 ? this.endOf([...path, index - 1]) : this.startOf([...path, 0]);
      for (const text of blockTexts(path, values.filter(isFields))) this.newBlocks.push({ at, text });
    } else {
      const splice = this.spliceOf(list);
      splice.added.set(index, [...(splice.added.get(index) ?? []), ...values.map((value) => written(value, true))]);
      splice.isTall ||= !this.isWithin(path) && values.some((value) => isFields(value) || Array.isArray(value));
    }
    return this;
  }

  /** Gives a key another name, wherever it is written. */
  rename(path: Path, name: string): this {
    for (const { keys } of [...pairsNaming(this.toml, path), ...blocksUnder(this.toml, path)]) {
      const key = keys.find(({ depth }) => depth === path.length);
      if (key) this.made.push({ from: key.from, to: key.to, insert: keyText(name) });
    }
    return this;
  }

  changes(): Change[] {
    for (const [table, { path, fields }] of this.additions) this.addTo(table, path, fields);
    this.additions.clear();
    const { text } = this.toml;
    const all = [...this.made, ...[...this.splices.values()].flatMap((splice) => spliced(text, splice))];
    const isLastLineCut = all.some(({ from, to }) => to === text.length && from < to && from === lineStart(text, from));
    let isEnded = isLastLineCut || lineStart(text, text.length) === text.length;
    const put = (at: number, insert: string): void => {
      all.push({ from: at, to: at, insert: at < text.length || isEnded ? insert : `\n${insert}` });
      isEnded ||= at === text.length;
    };
    for (const { at, text: line } of this.newLines) put(at, line);
    for (const { at, text: block } of this.newBlocks) {
      // One blank line parts it from each of its neighbours.
      const isClear = /(^\uFEFF?|\n\r?\n)$/.test(text.slice(Math.max(0, at - 4), at));
      if (isClear && at < text.length) put(at, `${block}\n`);
      else put(at, isClear && all.at(-1)?.from !== at ? block : `\n${block}`);
    }
    return all;
  }

  private isWithin(path: Path): boolean {
    const pair = pairsNaming(this.toml, path)[0];
    return !pair || isInline(pair.owner);
  }

  private replace(path: Path, node: Node, value: Value): void {
    const old = this.toml.text.slice(node.from, node.to);
    const isString = node.kind === "scalar" && node.quote !== "" && typeof value === "string";
    const fresh = isString ? this.requoted(path, node, value) : written(value, this.isWithin(path));
    // Offsets into a text with CRLF would be out, so that is replaced whole.
    const { from, to, insert } = old.includes("\r")
      ? { from: 0, to: old.length, insert: fresh }
      : difference(old, fresh);
    this.made.push({ from: node.from + from, to: node.from + to, insert });
  }

  private requoted(path: Path, node: Scalar, value: string): string {
    const fresh = quoted(value, node.quote, this.isWithin(path));
    const hadBreak = node.quote.length === 3 && /^\r?\n/.test(this.toml.text.slice(node.from + 3, node.from + 5));
    if (node.quote.length < 3 || value.startsWith("\n")) return fresh;
    return fresh.replace(/^(.{3})\n?/, hadBreak ? "$1\n" : "$1");
  }

  private setFields(path: Path, table: Table, fields: Fields): void {
    const given = new Map(fieldsOf(fields));
    for (const key of table.entries.keys()) if (!given.has(key)) this.remove([...path, key]);
    for (const [key, value] of given) this.set([...path, key], value);
  }

  /** What both lists start and end with is left alone, so that an item keeps its comments when another comes or goes. */
  private setItems(path: Path, { items }: List, values: Value[]): void {
    const shorter = Math.min(items.length, values.length);
    let tail = 0;
    while (tail < shorter && isSame(items.at(-1 - tail), values.at(-1 - tail))) tail++;
    const paired = shorter - tail;
    for (let i = 0; i < paired; i++) this.set([...path, i], values[i]);
    for (let i = paired; i < items.length - tail; i++) this.remove([...path, i]);
    this.insert(path, paired, values.slice(paired, values.length - tail));
  }

  private add(path: Path, value: Value): void {
    let [depth, holder]: [number, Node] = [0, this.toml.root];
    for (let next; depth < path.length - 1 && (next = childOf(holder, path[depth] ?? "")); depth++) holder = next;
    const [known, rest] = [path.slice(0, depth), path.slice(depth)];
    const nested = (steps: Path): Value =>
      steps.reduceRight<Value>((inner, step) => (typeof step === "number" ? [inner] : { [step]: inner }), value);
    if (holder.kind === "list") return void this.insert(known, holder.items.length, [nested(rest.slice(1))]);
    if (holder.kind === "scalar") return this.replace(known, holder, nested(rest));
    const addition = this.additions.get(holder) ?? { path: known, fields: {} };
    this.additions.set(holder, addition);
    addition.fields = merged(addition.fields, nested(rest)) as Fields;
  }

  private addTo(table: Table, path: Path, fields: Fields): void {
    const own: Fields = {};
    for (const [key, value] of fieldsOf(fields)) {
      if (!this.wantsHeader(table, path, value)) own[key] = value;
      else {
        const at = path.length === 0 ? this.toml.text.length : this.endOf(path);
        for (const text of blockTexts([...path, key], value as Fields)) this.newBlocks.push({ at, text });
      }
    }
    if (fieldsOf(own).length === 0) return;
    if (table.form === "implied")
      return void this.newBlocks.push({ at: this.startOf(path), text: `[${headerText(path)}]\n${bodyText(own)}` });
    const last = (table.form === "dotted" ? pairsNaming(this.toml, path) : table.pairs).at(-1);
    const owner = last?.owner ?? table;
    const prefix = last?.keys.filter(({ depth }) => depth <= path.length).map(({ name }) => name) ?? [];
    const texts = fieldsOf(own).map(([key, value]) => pairText([...prefix, key], value, isInline(owner)));
    if (isInline(owner)) {
      const { added } = this.spliceOf(owner);
      const index = last ? owner.pairs.indexOf(last) + 1 : 0;
      return void added.set(index, [...(added.get(index) ?? []), ...texts]);
    }
    const { text } = this.toml;
    const at = last || path.length > 0 ? nextLine(text, (last ?? table).to) : this.startOf([]);
    for (const line of texts) this.newLines.push({ at, text: `${last ? indentAt(text, last.from) : ""}${line}\n` });
  }

  /** Sections and their items have headers, unless the items beside it are written on a line each. */
  private wantsHeader(table: Table, path: Path, value: Value): boolean {
    if (path.length === 0) return isFields(value) || isListOfTables(value);
    if (!isFields(value) || table.form === "inline" || table.form === "dotted") return false;
    if (table.form === "implied") return true;
    const last = [...table.entries.values()].at(-1);
    return path.length === 1 && last?.kind === "table" && !isInline(last);
  }

  private startOf(path: Path): number {
    const first = blocksUnder(this.toml, path)[0];
    return first ? blockLines(this.toml, first).from : this.toml.text.length;
  }

  private endOf(path: Path): number {
    const { text } = this.toml;
    return nextLine(text, blocksUnder(this.toml, path).at(-1)?.to ?? text.length);
  }

  private spliceOf(node: List | Table): Splice {
    const items: Range[] = node.kind === "list" ? node.items : node.pairs;
    const splice = this.splices.get(node) ?? {
      brackets: node,
      items,
      removed: new Set(),
      added: new Map(),
      isTall: false,
    };
    this.splices.set(node, splice);
    return splice;
  }
}

function merged(old: Value | undefined, more: Value): Value {
  if (Array.isArray(old) && Array.isArray(more)) return [...old, ...more];
  if (!isFields(old) || !isFields(more)) return more;
  return {
    ...old,
    ...Object.fromEntries(
      fieldsOf(more).map(([key, value]) => [key, merged(Object.hasOwn(old, key) ? old[key] : undefined, value)]),
    ),
  };
}
