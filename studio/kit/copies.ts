// Takes a kit out of the browser, as the plain files that the command line builds.
import type { Bytes } from "../engine/protocol";
import { download } from "../ui/download";
import { notify } from "../ui/notices";
import { zipFolder } from "./archive";
import { fileNameFor, folderOf, nameOf, Refusal, sameBytes } from "./files";
import type { Kit } from "./kit";
import { listingOf } from "./store";

export const canUseFolders = "showDirectoryPicker" in window;

export function downloadKit(kit: Kit): void {
  const [files, name] = [kit.files.peek(), fileNameFor(kit.details.peek().name)];
  download(`${name}.zip`, zipFolder(name, files));
  kit.describe({ copy: { to: "download", time: Date.now(), listing: listingOf(files) } });
}

async function parentOf(
  top: FileSystemDirectoryHandle,
  path: string,
  create: boolean,
): Promise<FileSystemDirectoryHandle> {
  let folder = top;
  for (const name of folderOf(path).split("/").slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create });
  return folder;
}

async function fileIn(top: FileSystemDirectoryHandle, path: string): Promise<File | undefined> {
  try {
    return await (await (await parentOf(top, path, false)).getFileHandle(nameOf(path))).getFile();
  } catch (why) {
    if (why instanceof DOMException && why.name === "NotFoundError") return undefined;
    throw why;
  }
}

async function put(top: FileSystemDirectoryHandle, path: string, bytes: Bytes | undefined): Promise<void> {
  const folder = await parentOf(top, path, true);
  if (!bytes) return folder.removeEntry(nameOf(path));
  const stream = await (await folder.getFileHandle(nameOf(path), { create: true })).createWritable();
  await stream.write(bytes);
  await stream.close();
}

/** A kit that did not come from a folder gets one of its own, inside the one that the user chooses. */
async function folderFor(kit: Kit): Promise<FileSystemDirectoryHandle | undefined> {
  const known = kit.details.peek().folder?.handle;
  if (!known) {
    const parent = await window.showDirectoryPicker?.({ mode: "readwrite" });
    return parent?.getDirectoryHandle(fileNameFor(kit.details.peek().name), { create: true });
  }
  if (((await known.requestPermission?.({ mode: "readwrite" })) ?? "granted") === "granted") return known;
  throw new Refusal(`The browser may not write to ${known.name}. Allow it, or download the kit.`);
}

/** Whatever another program wrote there meanwhile is first kept as a version. */
export async function saveToFolder(kit: Kit): Promise<void> {
  const handle = await folderFor(kit);
  if (!handle) return;
  const [files, last] = [kit.files.peek(), kit.details.peek().folder];
  const [stale, foreign] = [[] as string[], new Map<string, Bytes>()];
  // Removals come first: on some disks a file renamed to other capitals is still the same file.
  for (const path of new Set([...(last?.paths ?? []).filter((old) => !files.has(old)), ...files.keys()])) {
    const [file, mine] = [await fileIn(handle, path), files.get(path)];
    const theirs = file && new Uint8Array(await file.arrayBuffer());
    const isRecased = !last?.paths.includes(path) && stale.some((old) => old.toLowerCase() === path.toLowerCase());
    if (!isRecased && (theirs && mine ? sameBytes(theirs, mine) : theirs === mine)) continue;
    stale.push(path);
    if (theirs && !isRecased && (!last?.paths.includes(path) || file.lastModified > last.time))
      foreign.set(path, theirs);
  }
  if (foreign.size > 0) {
    kit.addVersion("As the folder had it", new Map([...files, ...foreign]));
    await kit.keep();
    if (kit.keeping.peek().state === "failed")
      throw new Refusal("The folder has changes of its own, which could not be kept. Download the kit instead.");
    notify(`The folder had its own changes to ${[...foreign.keys()].join(", ")}. They are under Earlier versions.`, {
      isUrgent: true,
    });
  }
  for (const path of stale) await put(handle, path, files.get(path));
  const time = Date.now();
  kit.describe({
    folder: { handle, time, paths: [...files.keys()] },
    copy: { to: "folder", time, listing: listingOf(files) },
  });
}
