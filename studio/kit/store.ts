// Kits in the browser's IndexedDB. This form is released: docs/studio.md describes it, and a change to it needs a
// higher `storeVersion` and a step in `upgrade`.
import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import type { Bytes } from "../engine/protocol";
import type { Files } from "./files";

const storeVersion = 1;
const mostVersions = 100;

export type KitId = string;
type BlobId = string;
/** Files by path. Each set of contents is stored once, however many versions have it. */
export type Listing = Map<string, BlobId>;

/** The last time that the kit was put somewhere outside the browser. */
export interface Copy {
  to: "download" | "folder";
  time: number;
  listing: Listing;
}

export interface Details {
  name: string;
  title: string;
  copy?: Copy;
  folder?: { handle: FileSystemDirectoryHandle; time: number; paths: string[] };
}

export interface KitRecord extends Details {
  id: KitId;
  changed: number;
  listing: Listing;
}

export interface Version {
  number?: number;
  kit: KitId;
  time: number;
  label: string;
  listing: Listing;
}

interface Schema extends DBSchema {
  kits: { key: KitId; value: KitRecord };
  blobs: { key: [KitId, BlobId]; value: Bytes };
  versions: { key: number; value: Version; indexes: { kit: KitId } };
}

const allStores = ["kits", "blobs", "versions"] as const;
type Writing = IDBPTransaction<Schema, typeof allStores, "readwrite">;
type Reading = IDBPTransaction<Schema, typeof allStores>;

let opened: Promise<IDBPDatabase<Schema>> | undefined;

async function database(): Promise<IDBPDatabase<Schema>> {
  const forget = (): void => void (opened = undefined);
  opened ??= openDB<Schema>("muster-studio", storeVersion, {
    upgrade(db) {
      db.createObjectStore("kits", { keyPath: "id" });
      db.createObjectStore("blobs");
      db.createObjectStore("versions", { keyPath: "number", autoIncrement: true }).createIndex("kit", "kit");
    },
    // A newer studio, in another tab, is waiting to upgrade.
    blocking: () => void opened?.then((db) => db.close()).finally(forget),
    terminated: forget,
  });
  opened.catch(forget);
  return opened;
}

export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(10)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

const blobIds = new WeakMap<Bytes, BlobId>();

function idOf(bytes: Bytes): BlobId {
  const id = blobIds.get(bytes) ?? newId();
  blobIds.set(bytes, id);
  return id;
}

export const listingOf = (files: Files): Listing => new Map([...files].map(([path, bytes]) => [path, idOf(bytes)]));

export function differingPaths(a: Listing, b: Listing): string[] {
  return [...new Set([...a.keys(), ...b.keys()])].filter((path) => a.get(path) !== b.get(path));
}

const blobsOf = (kit: KitId): IDBKeyRange => IDBKeyRange.bound([kit], [kit, []]);

async function filesOf(tx: Reading | Writing, kit: KitId, listing: Listing, known: Files = new Map()): Promise<Files> {
  const read = async ([path, id]: [string, BlobId]): Promise<[string, Bytes]> => {
    const held = known.get(path);
    const bytes = held && idOf(held) === id ? held : await tx.objectStore("blobs").get([kit, id]);
    if (!bytes) throw new Error(`the browser has lost ${path}`);
    blobIds.set(bytes, id);
    return [path, bytes];
  };
  return new Map(await Promise.all([...listing].map(read)));
}

export async function listKits(): Promise<KitRecord[]> {
  return (await (await database()).getAll("kits")).sort((a, b) => b.changed - a.changed);
}

export async function loadKit(id: KitId): Promise<{ record: KitRecord; files: Files } | undefined> {
  const tx = (await database()).transaction(allStores);
  const record = await tx.objectStore("kits").get(id);
  return record && { record, files: await filesOf(tx, id, record.listing) };
}

export async function listVersions(kit: KitId): Promise<Version[]> {
  return (await (await database()).getAllFromIndex("versions", "kit", kit)).reverse();
}

export async function loadVersion(version: Version): Promise<Files> {
  return filesOf((await database()).transaction(allStores), version.kit, version.listing);
}

export async function deleteKit(id: KitId): Promise<void> {
  const tx = (await database()).transaction(allStores, "readwrite");
  const versions = await tx.objectStore("versions").index("kit").getAllKeys(id);
  await Promise.all([
    tx.objectStore("kits").delete(id),
    tx.objectStore("blobs").delete(blobsOf(id)),
    ...versions.map((number) => tx.objectStore("versions").delete(number)),
    tx.done,
  ]);
}

/** The version that would be least missed: the nearest to the one before it, for its age. Never the first or last. */
function leastMissed(versions: Version[]): number {
  const worth = (version: Version, i: number): number => {
    const before = versions[i - 1];
    return before && i + 1 < versions.length
      ? (version.time - before.time) / (Date.now() - version.time + 1)
      : Infinity;
  };
  const worths = versions.map(worth);
  return worths.indexOf(Math.min(...worths));
}

/** Thins the versions, stores the contents that something lists, and drops those that nothing does. */
async function tidy(tx: Writing, record: KitRecord, sources: Files[]): Promise<void> {
  const versions = await tx.objectStore("versions").index("kit").getAll(record.id);
  while (versions.length > mostVersions) {
    const [dropped] = versions.splice(leastMissed(versions), 1);
    if (dropped?.number !== undefined) await tx.objectStore("versions").delete(dropped.number);
  }
  const wanted = new Set([record, ...versions].flatMap(({ listing }) => [...listing.values()]));
  const blobs = tx.objectStore("blobs");
  const writes: Promise<unknown>[] = [];
  for (const key of await blobs.getAllKeys(blobsOf(record.id)))
    if (!wanted.delete(key[1])) writes.push(blobs.delete(key));
  for (const bytes of sources.flatMap((files) => [...files.values()])) {
    if (wanted.delete(idOf(bytes))) writes.push(blobs.put(bytes, [record.id, idOf(bytes)]));
  }
  await Promise.all(writes);
}

export interface Save {
  id: KitId;
  details: Details;
  /** Those that this tab has changed. */
  newDetails: Partial<Details>;
  /** The stored kit, as this tab last saw it. */
  base: Listing;
  files: Files;
  versions: { label: string; time: number; files: Files }[];
}

export interface Saved {
  record: KitRecord;
  files: Files;
  /** Files that another tab had changed too. Its kit has been kept as a version. */
  clashes: string[];
}

async function merge(tx: Writing, save: Save): Promise<Saved> {
  const stored = await tx.objectStore("kits").get(save.id);
  const mine = listingOf(save.files);
  const edited = differingPaths(stored ? save.base : new Map<string, BlobId>(), mine);
  const listing = new Map(stored?.listing);
  const clashes = edited.filter((path) => stored && ![save.base.get(path), mine.get(path)].includes(listing.get(path)));
  for (const path of edited) {
    const id = mine.get(path);
    if (id) listing.set(path, id);
    else listing.delete(path);
  }
  const versions = save.versions.map(({ label, time, files }) => ({ label, time, listing: listingOf(files) }));
  if (stored && clashes.length > 0)
    versions.push({ label: "As another tab had it", time: Date.now(), listing: stored.listing });
  for (const version of versions) await tx.objectStore("versions").add({ ...version, kit: save.id });
  const changed = stored && edited.length === 0 ? stored.changed : Date.now();
  const record = { ...(stored ?? save.details), ...save.newDetails, id: save.id, changed, listing };
  await tx.objectStore("kits").put(record);
  await tidy(tx, record, [save.files, ...save.versions.map(({ files }) => files)]);
  return { record, files: await filesOf(tx, save.id, listing, save.files), clashes };
}

/** Stores this tab's changes and brings back those of any other, all or nothing. */
export async function saveKit(save: Save): Promise<Saved> {
  const tx = (await database()).transaction(allStores, "readwrite");
  const merging = merge(tx, save).catch((why: unknown) => {
    if (!tx.error) tx.abort();
    throw why;
  });
  const [saved] = await Promise.all([merging, tx.done]);
  return saved;
}
