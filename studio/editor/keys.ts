// Follows a TOML path through the engine's tables of keys.
import type { Key, Reference, Root } from "../engine/protocol";

export function rootOf(path: string): Root {
  if (/(^|\/)layouts\/shops\//.test(path)) return "shop";
  return /(^|\/)layouts\/templates\//.test(path) ? "template" : /(^|\/)layouts\//.test(path) ? "theme" : "kit";
}

export interface Reached {
  /** The key that the path ends in, unless that is a name of the author's own. */
  key?: Key;
  /** The keys that may come next. */
  next: Key[];
}

export function follow(reference: Reference | null, root: Root, path: string[]): Reached {
  const inside = (what: string | null | undefined): Key[] => reference?.tables[what ?? ""] ?? [];
  let reached: Reached = { next: inside(reference?.roots[root]) };
  for (const name of path) {
    const key = reached.next.find((other) => other.name === name);
    if (!key && reached.key?.by_name) reached = { next: inside(reached.key.inner) };
    else reached = { key, next: inside(key?.by_name ? key.beside : key?.inner) };
  }
  return reached;
}
