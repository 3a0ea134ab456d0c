// A spreadsheet, a roster or a rulebook that comes with no kit is given the one that the engine assumes for it.
import { engines } from "../engine/engine";
import type { Finding } from "../engine/protocol";
import { capitalised, placeText } from "../ui/words";
import { type Files, isKitFile, Refusal, sortedPaths } from "./files";

function refusalOf(path: string, { message, hint, place }: Finding): Refusal {
  const where = place ? placeText(place) : path;
  return new Refusal(`${where}: ${message}. ${hint && `${capitalised(hint)}.`}`);
}

/** The first such file gets kit.toml, and any other a .toml named after it. */
export async function withAssumedKit(files: Files): Promise<Files> {
  if ([...files.keys()].some(isKitFile)) return files;
  const kit = new Map(files);
  for (const path of sortedPaths(files).filter((other) => !other.includes("/"))) {
    const { value, findings } = await engines.pages.about({ files, settings: {} }).ask("assume", { path });
    if (findings[0]) throw refusalOf(path, findings[0]);
    if (value !== null) kit.set(kit.has("kit.toml") ? `${path}.toml` : "kit.toml", new TextEncoder().encode(value));
  }
  if (kit.has("kit.toml")) return kit;
  throw new Refusal(
    "There is no kit in that. Open a kit's folder or zip, or else a spreadsheet, a roster or a Markdown file.",
  );
}
