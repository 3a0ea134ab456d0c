import { unzipSync } from "fflate";
import type { Bytes } from "./engine/protocol";

/** Opens one of the zips that studio.html carries in base 85, as build/main.js writes them. */
export function unpack(text: string): Map<string, Bytes> {
  const letters = new TextEncoder().encode(text);
  const zip = new DataView(new ArrayBuffer((letters.length / 5) * 4));
  for (let at = 0; at < letters.length; at += 5) {
    let word = 0;
    for (let i = at; i < at + 5; i++) {
      const letter = letters[i] ?? 0;
      word = (Math.imul(word, 85) + (letter === 120 ? 25 : letter - 35)) | 0;
    }
    zip.setInt32((at / 5) * 4, word);
  }
  return new Map(Object.entries(unzipSync(new Uint8Array(zip.buffer)) as Record<string, Bytes>));
}
