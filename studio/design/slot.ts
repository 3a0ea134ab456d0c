// One value in a TOML file, whether or not it is written yet. A control reads it and sets it.
import { childOf, type Node, textOf } from "../edit/toml";
import type { TomlEdit } from "../edit/tomlEdit";
import { type Value, valueOf } from "../edit/values";
import type { Key } from "../engine/protocol";
import type { Design } from "./design";
import { mainKey, type Spot } from "./items";

export class Slot implements Spot {
  readonly file: string;
  readonly path: Spot["path"];

  /** With `main`, what holds it is a bare value, which goes under that key when this is set beside it. */
  constructor(
    readonly design: Design,
    { file, path }: Spot,
    private readonly main?: string,
  ) {
    [this.file, this.path] = [file, path];
  }

  get node(): Node | undefined {
    return this.design.node(this);
  }

  get text(): string {
    return textOf(this.node);
  }

  get key(): string {
    return JSON.stringify([this.file, this.path]);
  }

  at(step: string | number): Slot {
    return new Slot(this.design, { file: this.file, path: [...this.path, step] });
  }

  /** One item may stand for a list of one. */
  items(): Slot[] {
    const node = this.node;
    return node?.kind === "list" ? node.items.map((_, i) => this.at(i)) : node ? [this] : [];
  }

  field(name: string, keys: Key[]): Slot {
    const [node, main] = [this.node, mainKey(keys)?.name];
    // A constant's table is a record, unless it has a value.
    const isRecord = this.path.length === 2 && this.path[0] === "constants" && !childOf(node, "value");
    const isBare = node && (node.kind !== "table" || isRecord);
    if (!isBare || !main) return this.at(name);
    return name === main ? this : new Slot(this.design, this.at(name), main);
  }

  put(edit: TomlEdit, value: Value | undefined): void {
    const holder = this.design.node({ file: this.file, path: this.path.slice(0, -1) });
    if (!this.main || !holder) edit.set(this.path, value);
    else if (value !== undefined)
      edit.set(this.path.slice(0, -1), { [this.main]: valueOf(holder), [String(this.path.at(-1))]: value });
  }

  /** With no value, its key goes. What is typed is undone a burst at a time. */
  set(value: Value | undefined, isTyped = false): void {
    this.edit((edit) => this.put(edit, value), isTyped ? this.key : undefined);
  }

  append(value: Value): void {
    if (this.node) this.edit((edit) => edit.insert(this.path, this.items().length, [value]));
    else this.set([value]);
  }

  edit(work: (edit: TomlEdit) => unknown, burst?: string): boolean {
    return this.design.change((draft) => draft.edit(this.file, work), burst);
  }
}
