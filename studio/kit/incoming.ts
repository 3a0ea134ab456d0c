// Files that the user picks or drops, and what they come to.
import type { Bytes } from "../engine/protocol";
import { unzip } from "./archive";
import {
  extensionOf,
  type Files,
  folderOf,
  nameOf,
  isFont,
  isKitFile,
  isLitter,
  pictureType,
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

async function addHandle(handle: FileSystemHandle, prefix: string, picked: Picked[]): Promise<void> {
  const path = prefix + handle.name;
  if (isLitter(path)) return;
  requireRoom("That folder", picked.length, 0);
  if (handle.kind === "file") picked.push({ path, file: await (handle as FileSystemFileHandle).getFile() });
  else
    for await (const inner of (handle as FileSystemDirectoryHandle).values())
      await addHandle(inner, `${path}/`, picked);
}

/** Must be called during the drop: afterwards the browser hides what was dropped. */
export async function pickedByDrop(transfer: DataTransfer): Promise<Picked[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return pickedFrom(transfer.files);
  const picked: Picked[] = [];
  // Chromium cannot read entries in a page that was opened from the disk, but it has handles, which others lack.
  const handles = await Promise.all([...transfer.items].flatMap((item) => item.getAsFileSystemHandle?.() ?? []));
  for (const handle of handles) if (handle) await addHandle(handle, "", picked);
  if (handles.length === 0) for (const entry of entries) await addEntry(entry, picked);
  return picked;
}

export async function pickedInFolder(folder: FileSystemDirectoryHandle): Promise<Picked[]> {
  const picked: Picked[] = [];
  await addHandle(folder, "", picked);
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
    if (!top || tops.size > 1) break;
    name = top.slice(0, -1);
    inner = new Map([...inner].map(([path, bytes]) => [path.slice(top.length), bytes]));
    depth++;
  }
  return { name, files: inner, depth };
}

/** Where a file that is added to a kit belongs: in the place of its namesake, or else with its kind. */
export function placeInKit(path: string, kit: Files): string {
  if (path.includes("/") || kit.has(path) || isKitFile(path)) return path;
  // A browser numbers each later download of a workbook, as in "army (2).xlsx".
  const unnumbered = (name: string): string => name.replace(/ ?\(\d+\)(?=\.(xlsx|ods|[ct]sv|rosz?|json)$)/i, "");
  const [namesake, another] = [...kit.keys()].filter((other) => unnumbered(nameOf(other)) === unnumbered(path));
  if (namesake && !another) return namesake;
  if (isFont(path)) return `fonts/${path}`;
  return pictureType(path) ? `pictures/${path}` : path;
}
