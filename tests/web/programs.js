import fs from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";

/** @param {string} name */
export function onPath(name) {
  const places = (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, name));
  return places.find((place) => fs.existsSync(place));
}

export const launchChromium = () => chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium") });
