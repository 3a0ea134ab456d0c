// A kit's files as text and trees, and a series of edits to them that is to be one step of its history.
import type { Bytes } from "../engine/protocol";
import type { Files } from "../kit/files";
import { applied, type Change } from "./changes";
import { type Csv, parseCsv } from "./csv";
import { parseToml, type Toml, Unreadable } from "./toml";
import { TomlEdit } from "./tomlEdit";

interface Reading {
  text?: string;
  toml?: Toml | null;
  csv?: Csv;
}

const readings = new WeakMap<Bytes, Reading>();

function utf8(bytes: Bytes): string | undefined {
  try {
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

function readingOf(bytes: Bytes | undefined): Reading {
  if (bytes && !readings.has(bytes)) readings.set(bytes, { text: utf8(bytes) });
  return (bytes && readings.get(bytes)) ?? {};
}

/** For a file that is not UTF-8, once the engine has read it. */
export const learnText = (bytes: Bytes, text: string): void => void readings.set(bytes, { text });

/** With its own line ends, and any byte order mark. */
export const textIn = (bytes: Bytes | undefined): string | undefined => readingOf(bytes).text;

export function tomlIn(bytes: Bytes | undefined): Toml | undefined {
  const reading = readingOf(bytes);
  try {
    if (reading.text !== undefined && reading.toml === undefined) reading.toml = parseToml(reading.text);
  } catch (why) {
    if (!(why instanceof Unreadable)) throw why;
    reading.toml = null;
  }
  return reading.toml ?? undefined;
}

export function csvIn(bytes: Bytes | undefined): Csv | undefined {
  const reading = readingOf(bytes);
  return reading.text === undefined ? undefined : (reading.csv ??= parseCsv(reading.text));
}

export class Draft {
  readonly written = new Map<string, Bytes>();

  constructor(private readonly base: Files) {}

  get files(): Files {
    return new Map([...this.base, ...this.written]);
  }

  bytes(file: string): Bytes | undefined {
    return this.written.get(file) ?? this.base.get(file);
  }

  write(file: string, text: string): void {
    if (text !== textIn(this.bytes(file))) this.written.set(file, new TextEncoder().encode(text));
  }

  change(file: string, changes: Change[]): void {
    const text = textIn(this.bytes(file) ?? new Uint8Array());
    if (text === undefined) throw new Error(`${file} is not text`);
    if (changes.length > 0) this.write(file, applied(text, changes));
  }

  /** A file that is not there yet is empty. */
  toml(file: string): Toml {
    const toml = tomlIn(this.bytes(file) ?? new Uint8Array());
    if (!toml) throw new Error(`${file} has a mistake that must first be mended in its text`);
    return toml;
  }

  /** Reads the result back, so that no slip here can spoil a file. */
  changeToml(file: string, changes: Change[]): void {
    this.change(file, changes);
    if (this.written.has(file) && !tomlIn(this.bytes(file)))
      throw new Error(`that cannot be written into ${file} as it is laid out`);
  }

  edit(file: string, work: (edit: TomlEdit) => unknown): void {
    const edit = new TomlEdit(this.toml(file));
    work(edit);
    this.changeToml(file, edit.changes());
  }
}
