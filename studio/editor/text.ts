// Between a file's bytes and the editor's text. An edited file is UTF-8, and keeps its line ends.
import { engines } from "../engine/engine";
import type { Bytes } from "../engine/protocol";
import { extensionOf, Refusal } from "../kit/files";
import type { Session } from "../session";

export interface Decoded {
  /** With \n between its lines. */
  text: string;
  encode(text: string): Bytes;
}

const byteOrderMark = "\uFEFF";

function decoded(bytes: Bytes, text: string, isMarked: boolean): Decoded {
  const lineEnd = bytes.includes("\r".charCodeAt(0)) ? "\r\n" : "\n";
  return {
    text: text.replace(byteOrderMark, "").replace(/\r\n?/g, "\n"),
    encode: (edited) => new TextEncoder().encode((isMarked ? byteOrderMark : "") + edited.replaceAll("\n", lineEnd)),
  };
}

export function decodeUtf8(bytes: Bytes): Decoded | undefined {
  try {
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    return text.includes("\0") ? undefined : decoded(bytes, text, text.startsWith(byteOrderMark));
  } catch {
    return undefined;
  }
}

/** The engine knows the other encodings. A spreadsheet takes a CSV for UTF-8 only if it is marked. */
export async function decodeOther(session: Session, path: string, bytes: Bytes): Promise<Decoded> {
  const { value, findings } = await engines.pages.about(session.snapshot.peek()).ask("text", { path });
  if (value === null) throw new Refusal(`${path} cannot be edited here: ${findings[0]?.message ?? "it is not text"}.`);
  return decoded(bytes, value, ["csv", "tsv"].includes(extensionOf(path)));
}
