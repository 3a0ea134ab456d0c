// Which kit is open. It follows the address, and the address follows a shipped game that becomes the user's own.
import { effect, signal, untracked } from "@preact/signals";
import { Draft } from "./edit/draft";
import { withAssumedKit } from "./kit/alone";
import { asKit, type Picked, pickedInFolder, readPicked } from "./kit/incoming";
import { fileNameFor, type Files, nameOf, Refusal } from "./kit/files";
import { Kit, storageFault } from "./kit/kit";
import { type Details, listingOf, loadKit } from "./kit/store";
import { games, shippedFiles } from "./payload";
import { amendRoute, go, route, type View } from "./route";
import { Session } from "./session";
import { attempt, notices, notify } from "./ui/notices";

export const session = signal<Session | undefined>(undefined);
/** Kits that storage would not take. They last as long as the tab. */
export const unkept = signal<Kit[]>([]);

function show(kit: Kit | undefined): void {
  const old = session.peek()?.kit;
  session.peek()?.close();
  const isUnsafe = old && ["failed", "keeping"].includes(old.keeping.peek().state);
  unkept.value = [
    ...unkept.peek().filter((other) => other !== kit && other.keeping.peek().state !== "kept"),
    ...(isUnsafe ? [old] : []),
  ];
  session.value = kit && new Session(kit);
}

async function find({ kit: id, game: name }: { kit?: string; game?: string }): Promise<Kit | undefined> {
  const game = games.find((other) => other.name === name);
  if (game) return new Kit(shippedFiles(game.name), { name: game.name, title: game.title });
  if (name !== undefined) throw new Refusal(`This Muster has no game called ${name}.`);
  if (id === undefined) return undefined;
  const held = unkept.peek().find((other) => other.id === id && other.keeping.peek().state !== "kept");
  if (held) return held;
  const stored = await loadKit(id).catch((why: unknown) => Promise.reject(new Refusal(storageFault(why))));
  if (!stored) throw new Refusal("That kit is not in this browser. If you have a copy, open it here.");
  return new Kit(stored.files, stored.record);
}

let opened: string | undefined;
const nameOfRoute = ({ kit, game } = route.peek()): string => `${kit ?? ""}/${game ?? ""}`;

async function followRoute(): Promise<void> {
  const wanted = nameOfRoute();
  if (wanted === opened) return;
  opened = wanted;
  show(undefined);
  try {
    const kit = await find(route.peek());
    if (opened === wanted) show(kit);
  } catch (why) {
    amendRoute({ kit: undefined, game: undefined });
    throw why;
  }
}

export function startOpening(): void {
  effect(() => {
    void route.value;
    untracked(() => attempt(followRoute()));
  });
  effect(() => {
    const kit = session.value?.kit;
    if (!kit || kit.keeping.value.state === "untouched" || route.peek().game === undefined) return;
    opened = nameOfRoute({ kit: kit.id });
    amendRoute({ kit: kit.id, game: undefined });
  });
  addEventListener("beforeunload", (event) => {
    const isUnsafe = (kit: Kit | undefined): boolean =>
      !!kit && ["failed", "keeping"].includes(kit.keeping.peek().state) && !kit.isCopied.peek();
    if ([session.peek()?.kit, ...unkept.peek()].some(isUnsafe)) event.preventDefault();
  });
}

function adopt(files: Files, details: Details, view?: View): void {
  // A refusal of what was tried before would seem to be about this kit.
  notices.value = [];
  const kit = new Kit(files, details);
  void kit.keep();
  // Without this, a browser that is short of room may clear its storage unasked.
  navigator.storage?.persist?.().catch(() => undefined);
  opened = nameOfRoute({ kit: kit.id });
  show(kit);
  go({ kit: kit.id, view });
}

/** A starting point, under the user's title. */
export function startKit(title: string, start: string): void {
  const draft = new Draft(shippedFiles(`starter-${start}`));
  draft.edit("kit.toml", (edit) => edit.set(["kit", "title"], title));
  adopt(draft.files, { name: fileNameFor(title), title });
}

export async function openPicked(picked: Picked[], handle?: FileSystemDirectoryHandle): Promise<void> {
  if (picked.length === 0 && !handle) return;
  const time = Date.now();
  const { name, files, depth } = asKit(
    await readPicked(picked),
    nameOf(picked[0]?.path ?? "kit").replace(/\.\w+$/, ""),
  );
  const isFolder = picked.some(({ path }) => path.includes("/"));
  const folder = handle && depth === 1 ? { handle, time, paths: [...files.keys()] } : undefined;
  const kit = await withAssumedKit(files);
  const copy = { to: isFolder ? "folder" : "download", time, listing: listingOf(files) } as const;
  // Whoever brings a file alone wants its pages, which a narrow window keeps in a tab of their own.
  const view = kit !== files && matchMedia("(max-width: 62rem)").matches ? "pages" : undefined;
  adopt(kit, { name, title: name, folder, copy: kit === files || folder ? copy : undefined }, view);
  if (isFolder && !folder) notify("This is a copy. Your changes will not reach the folder that it came from.");
}

export async function openFolder(): Promise<void> {
  const handle = await window.showDirectoryPicker?.({ mode: "read" });
  if (handle) await openPicked(await pickedInFolder(handle), handle);
}
