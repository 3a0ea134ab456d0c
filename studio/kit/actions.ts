// What the user can do to a kit's list of files. Each can be undone.
import { askForText } from "../ui/Dialog";
import { notify } from "../ui/notices";
import { extensionOf, faultOfPath, type Files, requireRoom } from "./files";
import { type Picked, placeInKit, readPicked } from "./incoming";
import type { Kit } from "./kit";

/** Undoing puts back only the files that the change touched. */
export function changeWithUndo(kit: Kit, files: Files, label: string, said: string): void {
  const before = kit.files.peek();
  kit.change(files, label);
  const undo = (): void => {
    const now = new Map(kit.files.peek());
    for (const path of files.keys()) if (!before.has(path)) now.delete(path);
    for (const [path, bytes] of before) if (files.get(path) !== bytes) now.set(path, bytes);
    kit.change(now, "Before an undo");
  };
  notify(said, { action: { label: "Undo", run: undo } });
}

const withExtension = (path: string): string => (extensionOf(path) || path === "" ? path : `${path}.toml`);

async function askForPath(title: string, verb: string, initial: string, others: string[]): Promise<string | undefined> {
  const help =
    "Muster reads every .toml file at the top of the kit. Put house rules in a folder, as in house/rain.toml.";
  const fault = (text: string): string | undefined => faultOfPath(withExtension(text), others);
  const path = await askForText({ title, verb, label: "Name", initial, help, fault });
  return path === undefined ? undefined : withExtension(path);
}

export async function newFile(kit: Kit): Promise<string | undefined> {
  const path = await askForPath("New file", "Add", "", [...kit.files.peek().keys()]);
  if (path !== undefined && !kit.files.peek().has(path)) kit.write([[path, new Uint8Array()]]);
  return path;
}

export async function renameFile(kit: Kit, old: string): Promise<string | undefined> {
  const path = await askForPath(
    `Rename ${old}`,
    "Rename",
    old,
    [...kit.files.peek().keys()].filter((other) => other !== old),
  );
  if (path === undefined || path === old) return undefined;
  const files = new Map([...kit.files.peek()].map(([other, bytes]) => [other === old ? path : other, bytes]));
  changeWithUndo(kit, files, `Before ${old} was renamed`, `Renamed ${old} to ${path}.`);
  return path;
}

export function deleteFile(kit: Kit, path: string): void {
  const files = new Map(kit.files.peek());
  files.delete(path);
  changeWithUndo(kit, files, `Before ${path} was deleted`, `Deleted ${path}.`);
}

/** Gives the path of the first. */
export async function addFiles(kit: Kit, picked: Picked[]): Promise<string | undefined> {
  const read = await readPicked(picked);
  const before = kit.files.peek();
  const added = new Map([...read].map(([path, bytes]) => [placeInKit(path, before), bytes]));
  if (added.size === 0) return undefined;
  const files = new Map([...before, ...added]);
  requireRoom(
    "With those, the kit",
    files.size,
    [...files.values()].reduce((sum, bytes) => sum + bytes.length, 0),
  );
  const paths = [...added.keys()];
  const listed = (verb: string, some: string[]): string[] =>
    some.length === 0 ? [] : [`${verb} ${some.length > 3 ? `${some.length} files` : some.join(", ")}.`];
  const said = [
    ...listed(
      "Added",
      paths.filter((path) => !before.has(path)),
    ),
    ...listed(
      "Replaced",
      paths.filter((path) => before.has(path)),
    ),
  ];
  changeWithUndo(kit, files, "Before files were added", said.join(" "));
  return paths[0];
}
