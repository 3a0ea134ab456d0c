// Files that the user picks or drops, and what they come to.
import type { Bytes } from "../engine/protocol";
import { unzip } from "./archive";
import {
  extensionOf,
  type Files,
  folderOf,
  isFont,
  isKitFile,
  isLitter,
  pictureType,
  Refusal,
  requireRoom,
} from "./files";

export interface Picked {
  path: string;
  file: File;
}

/** What `muster build` printed is often inside a kit's folder, and is no part of the kit. */
function wantedAmong(paths: string[]): (path: string) => boolean {
  const outputs = paths.filter((path) => /(^|\/)out\/[^/]+\/manifest\.json$/.test(path)).map(folderOf);
  return (path) => !isLitter(path) && !outputs.some((folder) => path.startsWith(folder));
}

export function pickedFrom(list: FileList | null): Picked[] {
  return [...(list ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
}

async function addEntry(entry: FileSystemEntry, picked: Picked[]): Promise<void> {
  const path = entry.fullPath.replace(/^\//, "");
  if (isLitter(path)) return;
  requireRoom("That folder", picked.length, 0);
  if (entry.isFile) {
    picked.push({ path, file: await new Promise((done, fail) => (entry as FileSystemFileEntry).file(done, fail)) });
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (some.length === 0) return;
    for (const inner of some) await addEntry(inner, picked);
  }
}

/** Must be called during the drop: afterwards the browser hides what was dropped. */
export async function pickedByDrop(transfer: DataTransfer): Promise<Picked[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return pickedFrom(transfer.files);
  const picked: Picked[] = [];
  for (const entry of entries) await addEntry(entry, picked);
  return picked;
}

export async function pickedInFolder(
  folder: FileSystemDirectoryHandle,
  prefix = `${folder.name}/`,
  picked: Picked[] = [],
): Promise<Picked[]> {
  for await (const [name, handle] of folder.entries()) {
    if (isLitter(name)) continue;
    requireRoom("That folder", picked.length, 0);
    if (handle.kind === "file")
      picked.push({ path: prefix + name, file: await (handle as FileSystemFileHandle).getFile() });
    else await pickedInFolder(handle as FileSystemDirectoryHandle, `${prefix}${name}/`, picked);
  }
  return picked;
}

/** Zips that were picked themselves are unpacked. */
export async function readPicked(all: Picked[]): Promise<Files> {
  const isWanted = wantedAmong(all.map(({ path }) => path));
  const picked = all.filter(({ path }) => isWanted(path));
  const what = picked.length === 1 ? (picked[0]?.path ?? "") : "What you chose";
  requireRoom(
    what,
    picked.length,
    picked.reduce((sum, { file }) => sum + file.size, 0),
  );
  const files = new Map<string, Bytes>();
  for (const { path, file } of picked) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const isZip = extensionOf(path) === "zip" && !path.includes("/");
    if (isZip) for (const [inner, contents] of unzip(path, bytes)) files.set(inner, contents);
    else files.set(path.normalize(), bytes);
  }
  const isKept = wantedAmong([...files.keys()]);
  return new Map([...files].filter(([path]) => isKept(path)));
}

/** Takes off the folders that wrap the kit. The innermost of them names it. */
export function asKit(files: Files, otherName: string): { name: string; files: Files; depth: number } {
  let [name, inner, depth] = [otherName, files, 0];
  while (![...inner.keys()].some(isKitFile)) {
    const tops = new Set([...inner.keys()].map((path) => path.slice(0, path.indexOf("/") + 1)));
    const [top] = tops;
    if (!top || tops.size > 1)
      throw new Refusal("There is no kit in that. A kit is a .toml file, or a folder with some at its top.");
    name = top.slice(0, -1);
    inner = new Map([...inner].map(([path, bytes]) => [path.slice(top.length), bytes]));
    depth++;
  }
  return { name, files: inner, depth };
}

/** Where a file that is added to a kit belongs: in the place of its namesake, or else with its kind. */
export function placeInKit(path: string, kit: Files): string {
  if (path.includes("/")) return path;
  const namesakes = [...kit.keys()].filter((other) => other === folderOf(other) + path);
  if (kit.has(path)) return path;
  if (isFont(path)) return `fonts/${path}`;
  if (!pictureType(path)) return path;
  return namesakes.length === 1 && namesakes[0] ? namesakes[0] : `pictures/${path}`;
}
