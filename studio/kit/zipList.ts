// A zip's list of contents. fflate reads it too, but does not tell where a file lies or whether it is locked.
import type { Bytes } from "../engine/protocol";

export interface ZipEntry {
  name: string;
  /** As claimed. */
  size: number;
  isDeflated: boolean;
  packed: Bytes;
}

// The letters of code page 437, from 128 on, in which Windows writes names.
const oldLetters = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑ";

/** macOS writes names in UTF-8 without saying so. */
function nameIn(bytes: Bytes): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return Array.from(bytes, (byte) => (byte < 128 ? String.fromCharCode(byte) : (oldLetters[byte - 128] ?? "_"))).join(
      "",
    );
  }
}

/** Throws if the zip is damaged, or has a file that is locked or packed in a rare way. */
export function* entriesOf(zip: Bytes): Generator<ZipEntry> {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const short = (at: number): number => view.getUint16(at, true);
  const long = (at: number): number => view.getUint32(at, true);
  const huge = (at: number): number => Number(view.getBigUint64(at, true));

  /** The size, packed size and offset. Each that has all its bits set is in the Zip64 field instead. */
  const figuresOf = (entry: number): number[] => {
    const figures = [long(entry + 24), long(entry + 20), long(entry + 42)];
    let field = entry + 46 + short(entry + 28);
    while (figures.includes(0xffffffff) && short(field) !== 1) field += 4 + short(field + 2);
    return figures.map((figure) => (figure === 0xffffffff ? huge((field += 8) - 4) : figure));
  };

  let end = zip.length - 22;
  while (long(end) !== 0x06054b50) end--;
  const end64 = end >= 20 && long(end - 20) === 0x07064b50 ? huge(end - 12) : undefined;
  let at = end64 === undefined ? long(end + 16) : huge(end64 + 48);
  for (let left = end64 === undefined ? short(end + 10) : huge(end64 + 32); left > 0; left--) {
    const [isLocked, method] = [short(at + 8) & 1, short(at + 10)];
    if (long(at) !== 0x02014b50 || isLocked || ![0, 8].includes(method)) throw new Error("it cannot be read");
    const [size = 0, packedSize = 0, header = 0] = figuresOf(at);
    const start = header + 30 + short(header + 26) + short(header + 28);
    const name = nameIn(zip.subarray(at + 46, at + 46 + short(at + 28)));
    yield { name, size, isDeflated: method === 8, packed: zip.subarray(start, start + packedSize) };
    at += 46 + short(at + 28) + short(at + 30) + short(at + 32);
  }
}
