// What studio.html carries besides its script. The front page's part comes before the script, and the rest after.
import type { Files } from "./kit/files";
import { unpack } from "./unpack";

export interface Game {
  name: string;
  title: string;
  subtitle: string;
}

const packed = (id: string): string => document.getElementById(id)?.textContent ?? "";

const parsed = new Promise<void>((done) => {
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", () => done());
  else done();
});

export async function latePayload(id: "engine" | "manual"): Promise<string> {
  await parsed;
  return packed(id);
}

const front = unpack(packed("front"));

export const games = JSON.parse(new TextDecoder().decode(front.get("games.json"))) as Game[];

/** The files of a shipped game, or of a starting point such as "starter-skirmish". */
export function shippedFiles(name: string): Files {
  const folder = `kits/${name}/`;
  return new Map(
    [...front].filter(([path]) => path.startsWith(folder)).map(([path, bytes]) => [path.slice(folder.length), bytes]),
  );
}

const pictureUrls = new Map<string, string>();
for (const [path, bytes] of front) {
  if (path.startsWith("pictures/"))
    pictureUrls.set(path, URL.createObjectURL(new Blob([bytes], { type: "image/png" })));
}

export const frontPicture = (path: string): string | undefined => pictureUrls.get(path);

export const frontFonts: Files = new Map([...front].filter(([path]) => path.startsWith("fonts/")));

/** The studio is set in the same faces as the pages. */
export function loadFonts(): void {
  for (const [path, bytes] of frontFonts) {
    const [, family, style] = path.split(/[/.-]/);
    const look = { weight: style === "Bold" ? "700" : "400", style: style === "Italic" ? "italic" : "normal" };
    document.fonts.add(new FontFace(`Muster ${family}`, bytes, look));
  }
}
