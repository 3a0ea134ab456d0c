// Zips, in and out. One that comes in is untrusted.
import { Inflate, zipSync } from "fflate";
import type { Bytes } from "../engine/protocol";
import { type Files, isLitter, leavesItsFolder, Refusal, requireRoom } from "./files";
import { entriesOf, type ZipEntry } from "./zipList";

/** Some Windows tools part names with backslashes. */
function pathOf(name: string): string {
  return name
    .replaceAll("\\", "/")
    .replace(/^(\.\/)+/, "")
    .normalize();
}

/** Unpacks nothing, so a refusal is quick. */
function checkedEntries(what: string, zip: Bytes): ZipEntry[] {
  const entries: ZipEntry[] = [];
  let [bytes, packed] = [0, 0];
  for (const entry of entriesOf(zip)) {
    if (leavesItsFolder(pathOf(entry.name))) {
      throw new Refusal(
        `${what} has a file that would land outside the kit (${entry.name.slice(0, 80)}), so it was not opened.`,
      );
    }
    requireRoom(what, entries.push(entry), (bytes += entry.size));
    if ((packed += entry.packed.length) > zip.length) throw new Error("its files overlap");
  }
  return entries;
}

/** The list may lie, so a file is unpacked a little at a time, and `set` throws once there is too much. */
function unpacked({ size, isDeflated, packed }: ZipEntry): Bytes {
  const [bytes, step] = [new Uint8Array(size), 1 << 14];
  let filled = 0;
  const take = (some: Uint8Array): void => {
    bytes.set(some, filled);
    filled += some.length;
  };
  const stream = isDeflated ? new Inflate(take) : { push: take };
  for (let at = 0; at < packed.length; at += step)
    stream.push(packed.subarray(at, at + step), at + step >= packed.length);
  if (filled !== size) throw new Error("it holds less than it says");
  return bytes;
}

export function unzip(name: string, zip: Bytes): Files {
  try {
    const isWanted = (path: string): boolean => path !== "" && !path.endsWith("/") && !isLitter(path);
    const entries = checkedEntries(name, zip).filter((entry) => isWanted(pathOf(entry.name)));
    return new Map(entries.map((entry) => [pathOf(entry.name), unpacked(entry)]));
  } catch (why) {
    if (why instanceof Refusal) throw why;
    throw new Refusal(`${name} is damaged, has a password, or is not a zip. Unpack it yourself, and open the folder.`);
  }
}

export function zipFolder(folder: string, files: Iterable<[string, Bytes]>): Bytes {
  const entries = [...files].map(([path, bytes]) => [
    `${folder}/${path}`,
    [bytes, { level: /\.(pdf|png|jpe?g)$/i.test(path) ? 0 : 6 }],
  ]);
  return zipSync(Object.fromEntries(entries) as Parameters<typeof zipSync>[0]) as Bytes;
}
