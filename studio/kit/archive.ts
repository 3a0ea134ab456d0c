// Zips, in and out. One that comes in is untrusted.
import { Unzip, UnzipInflate, unzipSync, zipSync } from "fflate";
import type { Bytes } from "../engine/protocol";
import { type Files, isLitter, leavesItsFolder, Refusal, requireRoom } from "./files";

/** macOS writes names in UTF-8 without saying so, and some Windows tools part them with backslashes. */
function pathOf(name: string): string {
  let text = name;
  try {
    const codes = Array.from(name, (letter) => letter.charCodeAt(0));
    if (codes.every((code) => code < 256))
      text = new TextDecoder("utf-8", { fatal: true }).decode(Uint8Array.from(codes));
  } catch {
    // It was not UTF-8 in disguise.
  }
  return text
    .replaceAll("\\", "/")
    .replace(/^(\.\/)+/, "")
    .normalize();
}

/** Reads only the zip's list of contents. Gives the bytes that it claims to hold. */
function checkContents(what: string, zip: Bytes): number {
  let [files, bytes, packed] = [0, 0, 0];
  unzipSync(zip, {
    filter: (entry) => {
      if (leavesItsFolder(pathOf(entry.name))) {
        throw new Refusal(
          `${what} has a file that would land outside the kit (${entry.name.slice(0, 80)}), so it was not opened.`,
        );
      }
      requireRoom(what, ++files, (bytes += entry.originalSize));
      if ((packed += entry.size) > zip.length) throw new Error("its files overlap");
      return false;
    },
  });
  return bytes;
}

/** The list may lie, so the zip is unpacked a little at a time, and nothing kept. */
function checkTrueSize(zip: Bytes, claimed: number): void {
  const step = 1 << 14;
  let bytes = 0;
  const stream = new Unzip((file) => {
    file.ondata = (_fault, data) => void (bytes += (data as Bytes | null)?.length ?? 0);
    if (file.compression === 8) file.start();
  });
  stream.register(UnzipInflate);
  for (let at = 0; at < zip.length && bytes <= claimed; at += step) stream.push(zip.subarray(at, at + step));
  if (bytes > claimed) throw new Error("it holds more than it says");
}

export function unzip(name: string, zip: Bytes): Files {
  try {
    checkTrueSize(zip, checkContents(name, zip));
    const wanted = (path: string): boolean => path !== "" && !path.endsWith("/") && !isLitter(path);
    const entries = unzipSync(zip, { filter: (entry) => wanted(pathOf(entry.name)) }) as Record<string, Bytes>;
    return new Map(Object.entries(entries).map(([path, bytes]) => [pathOf(path), bytes]));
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
