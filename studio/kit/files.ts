// A kit's files, and the rules for their names.
import type { Bytes } from "../engine/protocol";

/** By path within the kit. Bytes are never changed in place, so the same object means the same contents. */
export type Files = ReadonlyMap<string, Bytes>;

/** Its message is for the user. */
export class Refusal extends Error {}

export const mostBytes = 200 * 2 ** 20;
export const mostFiles = 5000;

export function requireRoom(what: string, files: number, bytes: number): void {
  if (files > mostFiles) throw new Refusal(`${what} has over ${mostFiles} files, which is too many for one kit.`);
  if (bytes > mostBytes)
    throw new Refusal(`${what} holds over ${mostBytes / 2 ** 20} MB, which is too much for one kit.`);
}

export const extensionOf = (path: string): string => /\.([^./]+)$/.exec(path)?.[1]?.toLowerCase() ?? "";
export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

export const isText = (path: string): boolean =>
  ["toml", "md", "markdown", "csv", "tsv", "txt", "json", "ros"].includes(extensionOf(path));
export const isSheet = (path: string): boolean => ["csv", "tsv"].includes(extensionOf(path));
export const isWorkbook = (path: string): boolean => ["xlsx", "ods"].includes(extensionOf(path));
export const isArmyFile = (path: string): boolean => ["xlsx", "ods", "rosz"].includes(extensionOf(path));
export const isFont = (path: string): boolean => ["ttf", "otf"].includes(extensionOf(path));

export function pictureType(path: string): string | undefined {
  return { png: "image/png", jpg: "image/jpeg", jpeg: "image/jpeg", svg: "image/svg+xml" }[extensionOf(path)];
}

export const leavesItsFolder = (path: string): boolean => /^\/|^[a-z]:|(^|\/)\.\.(\/|$)/i.test(path);

/** What operating systems and version control leave among a user's files. */
export const isLitter = (path: string): boolean => /(^|\/)(\.[^/]|__MACOSX(\/|$)|Thumbs\.db$|desktop\.ini$)/.test(path);

/** Why a file cannot be given this path, if it cannot. It must suit Windows, macOS and Linux alike. */
export function faultOfPath(path: string, others: Iterable<string>): string | undefined {
  if (path === "" || path.split("/").some((part) => part.trim() === "")) return "Give the file a name.";
  if (leavesItsFolder(path)) return "A file must be inside the kit.";
  if (/[\\:*?"<>|\p{Cc}]/u.test(path)) return 'A name cannot have any of \\ : * ? " < > |';
  if (isLitter(path) || /(^|\/)\.|[. ](\/|$)/.test(path)) return "A name cannot start or end with a full stop.";
  const wanted = path.toLowerCase();
  for (const other of others) {
    const taken = other.toLowerCase();
    if (taken === wanted || taken.startsWith(`${wanted}/`) || wanted.startsWith(`${taken}/`)) {
      return `The kit already has ${other}.`;
    }
  }
  return undefined;
}

/** As Muster reads them: kit.toml, the other top-level files, and then the folders. */
export function sortedPaths(files: Files): string[] {
  const rank = (path: string): number => (path === "kit.toml" ? 0 : path.includes("/") ? 2 : 1);
  return [...files.keys()].sort(
    (a, b) => rank(a) - rank(b) || folderOf(a).localeCompare(folderOf(b)) || a.localeCompare(b),
  );
}

export const isKitFile = (path: string): boolean => extensionOf(path) === "toml" && !path.includes("/");

export function houseRules(files: Files): string[] {
  return sortedPaths(files).filter(
    (path) => extensionOf(path) === "toml" && !isKitFile(path) && !/(^|\/)layouts\//.test(path),
  );
}

export function ownThemes(files: Files): string[] {
  return sortedPaths(files).flatMap((path) => /^layouts\/([^/]+)\.toml$/.exec(path)?.[1] ?? []);
}

export function ownShops(files: Files): string[] {
  return sortedPaths(files).flatMap((path) => /^layouts\/shops\/([^/]+)\.toml$/.exec(path)?.[1] ?? []);
}

export const sameBytes = (a: Bytes, b: Bytes): boolean => a.length === b.length && a.every((byte, i) => byte === b[i]);

export function fileNameFor(title: string): string {
  return (
    title
      .toLowerCase()
      .replace(/['’]/g, "")
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .replace(/^-|-$/g, "") || "kit"
  );
}
