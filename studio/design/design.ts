// What the Design view knows of an open kit. It is all read from the files, which stay the only truth.
import { batch, computed, effect, signal } from "@preact/signals";
import { difference, Lines } from "../edit/changes";
import { csvIn, Draft, learnText, textIn, tomlIn } from "../edit/draft";
import { pairsNaming } from "../edit/layout";
import { childOf, type Node, nodeAt, pathAt, samePath, startsWith, textOf } from "../edit/toml";
import { decodeOther } from "../editor/text";
import { reference } from "../engine/engine";
import type { Bytes, Finding, Item, Place, Reference } from "../engine/protocol";
import { extensionOf, type Files, isKitFile, isSheet, isText, Refusal, sortedPaths } from "../kit/files";
import type { Session } from "../session";
import { faultText, notify } from "../ui/notices";
import { type Entry, entriesIn, hasSheet, sectionNamed, type Spot, topKey } from "./items";

export interface Located extends Spot {
  finding: Finding;
}

const lines = new WeakMap<Bytes, Lines>();

export function offsetOf(files: Files, { file, line, column }: Pick<Place, "file" | "line" | "column">): number {
  const bytes = files.get(file) ?? new Uint8Array();
  if (!lines.has(bytes)) lines.set(bytes, new Lines(textIn(bytes) ?? ""));
  return lines.get(bytes)?.offset(line, column) ?? 0;
}

export function spotOf(files: Files, place: Place): Spot {
  const { file, cell } = place;
  if (cell)
    return {
      file,
      path: [cell.sheet, place.line, [...cell.row].slice(0, place.column - 1).filter((mark) => mark === "\t").length],
    };
  const offset = offsetOf(files, place);
  const toml = extensionOf(file) === "toml" ? tomlIn(files.get(file)) : undefined;
  if (toml) return { file, path: pathAt(toml, offset) };
  const rows = (isSheet(file) && csvIn(files.get(file))?.rows) || [];
  const row = rows.findLastIndex(({ from }) => from <= offset);
  return { file, path: row < 0 ? [] : [row, rows[row]?.cells.findLastIndex(({ from }) => from <= offset) ?? 0] };
}

export const isAt = (spot: Spot, start: Spot): boolean => spot.file === start.file && startsWith(spot.path, start.path);

export class Design {
  /** A section alone, with a path of one step, stands for all its items in any file. */
  readonly chosen = signal<Spot>({ file: "", path: ["kit"] });
  /** A field or a cell that is to be brought into view. Whatever shows it clears this. */
  readonly wanted = signal<Spot | null>(null);
  /** The row of a grid that is being worked on, for the pages to turn to. */
  readonly row = signal<Spot | null>(null);
  private readonly decodings = signal(0);
  readonly files = computed<Files>(() => (this.decodings.value, new Map(this.session.kit.files.value)));
  readonly kitFiles = computed(() => sortedPaths(this.files.value).filter(isKitFile));
  readonly entries = computed(() => (reference.value ? entriesIn(this.files.value, reference.value) : []));
  readonly entry = computed(() => this.entryAt(this.chosen.value));
  readonly unreadable = computed(() =>
    this.kitFiles.value.filter(
      (file) => textIn(this.files.value.get(file)) !== undefined && !tomlIn(this.files.value.get(file)),
    ),
  );
  readonly findings = computed<Located[]>(() => {
    const { files, findings } = this.session.checked.value ?? { files: new Map(), findings: [] };
    return findings.flatMap((finding) => (finding.place ? [{ ...spotOf(files, finding.place), finding }] : []));
  });
  readonly close: () => void;

  constructor(readonly session: Session) {
    const asked = new WeakSet<Bytes>();
    this.close = effect(() => {
      for (const [path, bytes] of session.kit.files.value) {
        if (!isText(path) || textIn(bytes) !== undefined || asked.has(bytes)) continue;
        asked.add(bytes);
        // The file's own editor says why, if it cannot be read.
        this.decode(path, bytes).catch(() => undefined);
      }
    });
  }

  /** Nothing asks for this until the engine has given it. */
  get reference(): Reference {
    if (!reference.value) throw new Error("the engine has not started");
    return reference.value;
  }

  node({ file, path }: Spot): Node | undefined {
    return nodeAt(tomlIn(this.files.value.get(file))?.root, path);
  }

  entryAt({ file, path }: Spot): Entry | undefined {
    return this.entries.value.find((entry) => entry.file === file && samePath(entry.path, path.slice(0, 2)));
  }

  entriesOf(section: string): Entry[] {
    return this.entries.value.filter((entry) => entry.section === section);
  }

  /** Those that are written out, and those that the engine made of rows, counts and rosters. */
  namesOf(...sections: string[]): Pick<Item, "section" | "id" | "title">[] {
    const own = this.entries.value.filter(({ section, id }) => id && sections.includes(section));
    const known = new Set(own.map(({ section, id }) => `${section}.${id}`));
    const others = this.session.outline.value?.items.filter(
      ({ section, id }) => sections.includes(section) && !known.has(`${section}.${id}`),
    );
    return [...own, ...(others ?? [])];
  }

  /** Whether an item of that section cannot be given an id. */
  takenIn(section: string): (id: string) => boolean {
    const { sections, keywords, functions } = this.reference;
    const ids = sectionNamed(this.reference, section)?.ids;
    const rivals = sections.filter((other) => other.ids === ids).map(({ name }) => name);
    const reserved =
      { audiences: ["public", "umpire"], steps: [...functions, ...sections].map(({ name }) => name) }[ids ?? ""] ?? [];
    const taken = new Set([...this.namesOf(...rivals).map(({ id }) => id.toLowerCase()), ...keywords, ...reserved]);
    return (id) => taken.has(id.toLowerCase());
  }

  /** Where the next of a section's items goes. */
  fileFor(section: string): string {
    const files = this.kitFiles.value;
    return files.findLast((file) => this.node({ file, path: [section] })) ?? files[0] ?? "kit.toml";
  }

  sheetsOf(section: string): Spot[] {
    const spots = this.kitFiles.value.map((file) => ({ file, path: [section] }));
    return spots.filter((spot) => hasSheet(topKey(this.reference, section), this.node(spot)));
  }

  findingsAt(spot: Spot): Located[] {
    return this.findings.value.filter((located) => isAt(located, spot));
  }

  /** All of it is one step of the history, or none of it is done. Gives whether it was. */
  change(work: (draft: Draft) => unknown, burst?: string): boolean {
    const draft = new Draft(this.session.kit.files.peek());
    try {
      work(draft);
    } catch (why) {
      notify(faultText(why), { isUrgent: !(why instanceof Refusal) });
      return false;
    }
    if (draft.written.size > 0) this.session.kit.write(draft.written, burst);
    return true;
  }

  /** Gives whether a form or a grid has that place. */
  reveal(spot: Spot): boolean {
    const owner = isKitFile(spot.file) ? spot : this.readerOf(spot);
    if (!reference.peek() || !owner || !topKey(this.reference, String(owner.path[0]))?.inner) return false;
    batch(() => {
      this.chosen.value = this.entryAt(owner) ?? { file: owner.file, path: owner.path.slice(0, 1) };
      this.wanted.value = spot;
    });
    return true;
  }

  /** Turns to the item that an undo changed, if that is just one and is out of sight. */
  follow(file: string, before: Files): void {
    const [old, toml] = [textIn(before.get(file)), isKitFile(file) ? tomlIn(this.files.peek().get(file)) : undefined];
    if (old === undefined || !toml) return;
    const { from, insert } = difference(old, toml.text);
    const [first, last] = [from, from + insert.length].map((at) => this.entryAt({ file, path: pathAt(toml, at) }));
    const isWithin = first && first === last && pathAt(toml, from).length > 2;
    if (isWithin && first !== this.entry.peek() && !samePath(this.chosen.peek().path, [first.section]))
      this.chosen.value = first;
  }

  showText(spot: Spot): void {
    const toml = tomlIn(this.files.peek().get(spot.file));
    const at = toml && (pairsNaming(toml, spot.path)[0] ?? nodeAt(toml.root, spot.path))?.from;
    const { line, column } = new Lines(toml?.text ?? "").position(at ?? 0);
    this.session.showText({ file: spot.file, line, column, end_line: line, end_column: column });
  }

  /** The item or section whose `file` that is. */
  private readerOf({ file, path }: Spot): Spot | undefined {
    const sections = reference.peek()?.sections.flatMap(({ name }) => this.sheetsOf(name)) ?? [];
    const readers = [...this.entries.peek(), ...sections].filter(
      (spot) => textOf(childOf(this.node(spot), "file")) === file,
    );
    const sheet = String(path[0]).toLowerCase();
    const sheetOf = (spot: Spot): string =>
      (textOf(childOf(this.node(spot), "sheet")) || String(spot.path.at(-1))).toLowerCase();
    return readers.find((spot) => sheetOf(spot) === sheet) ?? readers[0];
  }

  private async decode(path: string, bytes: Bytes): Promise<void> {
    await Promise.resolve();
    const { text, encode } = await decodeOther(this.session, path, bytes);
    learnText(bytes, textIn(encode(text)) ?? text);
    this.decodings.value++;
  }
}
