// Reads TOML, and the steps and Markdown in its strings, just well enough to colour it and to know what the cursor
// is in. It never judges: findings come from the engine.
import { StreamLanguage, StringStream } from "@codemirror/language";
import type { Text } from "@codemirror/state";
import type { Reference, Root } from "../engine/protocol";
import { follow } from "./keys";

export type Tongue = "toml" | "markdown" | "steps";

export interface Dialect {
  tongue: Tongue;
  root: Root;
  reference: Reference | null;
}

export interface Scan {
  expects: "header" | "key" | "value";
  /** The table that keys go into, and the parts of the key or header in hand. */
  table: string[];
  key: string[];
  /** What to go back to at the end of each open list or inline table. */
  open: { bracket: string; table: string[]; key: string[] }[];
  /** What ends the string in hand, and what it holds. */
  quote: string;
  inner: "text" | "markdown" | "steps" | null;
  inPlaceholder: boolean;
}

type Style = string | null;

const start = ({ tongue }: Dialect): Scan => ({
  expects: "key",
  table: [],
  key: [],
  open: [],
  quote: "",
  inner: tongue === "toml" ? null : tongue,
  inPlaceholder: false,
});

function scanSteps(stream: StringStream, scan: Scan, { reference }: Dialect): Style {
  const oneLetterQuote = scan.quote.length === 1 ? scan.quote : "\\n";
  if (!scan.inPlaceholder && stream.match(new RegExp(`^#(?:(?!'''|"""|${oneLetterQuote}).)*`))) return "comment";
  if (stream.match(/^(\d*[dD](\d+|%)(!|k[hl]\d*)*)(?![\p{L}_])/u)) return "atom";
  if (stream.match(/^\d+(\.\d+)?%?/)) return "number";
  if (stream.match(/^("[^"']*"|'[^'"]*'|\\"[^"']*\\")/)) return "string";
  if (!stream.match(/^[\p{L}_][\p{L}\p{N}_]*/u)) return skip(stream);
  const word = stream.current();
  if (reference?.keywords.includes(word) || (scan.inPlaceholder && reference?.directives.includes(word)))
    return "keyword";
  return stream.peek() === "(" ? "variableName.function" : "variableName";
}

function skip(stream: StringStream): Style {
  stream.next();
  return null;
}

function scanProse(stream: StringStream, scan: Scan): Style {
  if (stream.match("{{")) {
    scan.inPlaceholder = true;
    return "meta";
  }
  if (scan.inner === "markdown") {
    if (stream.sol() && stream.match(/^#{1,6} [^'"{]*/)) return "heading";
    if (stream.sol() && stream.match(/^\s*([-*>]|\d+\.) /)) return "meta";
    if (stream.match(/^\*\*[^*{"]+\*\*/)) return "strong";
    if (stream.match(/^\*[^*\s{"][^*{"]*\*/)) return "emphasis";
    if (stream.match(/^!?\[[^\]"]*\]\([^)"']*\)/)) return "link";
  }
  if (!stream.match(/^[^'"\\{*[!]+/)) stream.next();
  return scan.inner === "markdown" ? "content" : "string";
}

function scanString(stream: StringStream, scan: Scan, dialect: Dialect): Style {
  // A long string may end in quotes of its own.
  const isLast = scan.quote.length < 3 || !stream.match(scan.quote + scan.quote.charAt(0), false);
  if (scan.quote && isLast && stream.match(scan.quote)) {
    Object.assign(scan, { quote: "", inner: null, inPlaceholder: false });
    return "punctuation";
  }
  if (scan.inPlaceholder && stream.match("}}")) {
    scan.inPlaceholder = false;
    return "meta";
  }
  if (scan.quote.startsWith('"') && stream.match(/^\\./)) return "string";
  return scan.inPlaceholder || scan.inner === "steps" ? scanSteps(stream, scan, dialect) : scanProse(stream, scan);
}

function scanKey(stream: StringStream, scan: Scan): Style {
  if (stream.match(/^([\p{L}\p{N}_-]+|"[^"]*"|'[^']*')/u)) {
    scan.key = [...scan.key, stream.current().replace(/^["']|["']$/g, "")];
    return scan.expects === "header" ? "heading" : "propertyName";
  }
  if (scan.expects === "key" && scan.open.length === 0 && stream.match(/^\[\[?/)) {
    Object.assign(scan, { expects: "header", table: [], key: [] });
  } else if (scan.expects === "header" && stream.match(/^\]\]?/)) {
    Object.assign(scan, { expects: "key", table: scan.key, key: [] });
  } else if (stream.next() === "=") scan.expects = "value";
  return "punctuation";
}

function scanValue(stream: StringStream, scan: Scan, { reference, root }: Dialect): Style {
  if (stream.match(/^('''|"""|'|")/)) {
    const type = follow(reference, root, [...scan.table, ...scan.key]).key?.type;
    Object.assign(scan, { quote: stream.current(), inner: type === "steps" || type === "markdown" ? type : "text" });
    return "punctuation";
  }
  if (stream.match(/^[\w.+-]+/)) return "number";
  const mark = stream.next();
  if (mark === "[" || mark === "{") scan.open = [...scan.open, { bracket: mark, table: scan.table, key: scan.key }];
  if (mark === "{") scan.table = [...scan.table, ...scan.key];
  if (mark === "{" || (mark === "," && scan.open.at(-1)?.bracket === "{"))
    Object.assign(scan, { expects: "key", key: [] });
  return "punctuation";
}

/** What a line's end closes. A header closes everything, so that one slip does not discolour the whole file. */
function startLine(stream: StringStream, scan: Scan): void {
  if (scan.quote.length === 1) Object.assign(scan, { quote: "", inner: null });
  scan.inPlaceholder = false;
  if (scan.inner) return;
  if (stream.match(/^\[\[?[a-z_][\w.]*\]\]?\s*$/, false)) scan.open = [];
  if (scan.open.length === 0) Object.assign(scan, { expects: "key", key: [] });
}

function scanToken(stream: StringStream, scan: Scan, dialect: Dialect): Style {
  if (stream.sol()) startLine(stream, scan);
  if (scan.inner) return scanString(stream, scan, dialect);
  if (stream.eatSpace()) return null;
  if (stream.match(/^#.*/)) return "comment";
  const outer = scan.open.at(-1);
  if (outer && stream.match(/^[\]}]/)) {
    Object.assign(scan, { expects: "value", table: outer.table, key: outer.key, open: scan.open.slice(0, -1) });
    return "punctuation";
  }
  return scan.expects === "value" ? scanValue(stream, scan, dialect) : scanKey(stream, scan);
}

export function languageOf(dialect: Dialect): StreamLanguage<Scan> {
  return StreamLanguage.define<Scan>({
    startState: () => start(dialect),
    copyState: (scan) => ({ ...scan }),
    token: (stream, scan) => scanToken(stream, scan, dialect),
    languageData: { commentTokens: dialect.tongue === "markdown" ? undefined : { line: "#" } },
  });
}

/** The state after the text up to a position, or nothing if that is within a comment. */
export function scanTo(doc: Text, position: number, dialect: Dialect): Scan | undefined {
  const scan = start(dialect);
  let style: Style = null;
  for (const line of doc.sliceString(0, position).split("\n")) {
    const stream = new StringStream(line, 2, 2);
    style = null;
    if (stream.eol()) startLine(stream, scan);
    for (; !stream.eol(); stream.start = stream.pos) style = scanToken(stream, scan, dialect);
  }
  return style === "comment" ? undefined : scan;
}
