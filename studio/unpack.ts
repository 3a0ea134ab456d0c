import { unzipSync } from "fflate";
import type { Bytes } from "./engine/protocol";

/** Opens one of the zips that studio.html carries as base64. */
export function unpack(base64: string): Map<string, Bytes> {
  const letters = atob(base64);
  const zip = new Uint8Array(letters.length);
  for (let i = 0; i < letters.length; i++) zip[i] = letters.charCodeAt(i);
  return new Map(Object.entries(unzipSync(zip) as Record<string, Bytes>));
}
