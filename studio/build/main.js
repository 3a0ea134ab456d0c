// node studio/build/main.js WEB_FOLDER: makes studio.html there, from the engine that is already in it.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { zipSync } from "fflate";
import { bundleStudio } from "./bundle.js";
import { describeGames } from "./games.js";
import { chaptersOf, licenceChapter } from "./manual.js";

/** @typedef {[path: string, bytes: Uint8Array]} Entry */

const mostBytes = 20e6;
const project = path.join(import.meta.dirname, "../..");
const web = path.resolve(process.argv[2]);
const share = path.join(web, "share/muster");
// The front page needs these, so they come before the script. The engine is given them from there.
const faces = [
  "OldStandard-Bold",
  "RobotoCondensed-Regular",
  "RobotoCondensed-Bold",
  "Vollkorn-Regular",
  "Vollkorn-Italic",
  "Vollkorn-Bold",
  "DejaVuSansMono",
  "DejaVuSansMono-Bold",
];

/** @type {(folder: string, prefix: string) => Entry[]} */
function filesUnder(folder, prefix) {
  const names = fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const files = names.filter((name) => fs.statSync(path.join(folder, name)).isFile());
  return files.map((name) => [prefix + name.replaceAll(path.sep, "/"), fs.readFileSync(path.join(folder, name))]);
}

/** @type {(name: string, value: unknown) => Entry} */
const jsonEntry = (name, value) => [name, Buffer.from(JSON.stringify(value))];

/**
 * Five letters for four bytes, which saves over a megabyte on base64. They run from #, with x in the place of <.
 * @param {Uint8Array} bytes
 */
function base85(bytes) {
  const words = Buffer.concat([bytes], 4 * Math.ceil(bytes.length / 4));
  const letters = Buffer.alloc((words.length / 4) * 5);
  for (let at = 0; at < words.length / 4; at++) {
    let word = words.readUInt32BE(4 * at);
    for (let i = 4; i >= 0; i--, word = Math.floor(word / 85)) letters[5 * at + i] = 35 + (word % 85);
  }
  return letters.toString("latin1").replaceAll("<", "x");
}

/** @type {(id: string, entries: Entry[]) => string} */
function payload(id, entries) {
  const zip = zipSync(Object.fromEntries(entries), { level: 6, mtime: "2000-01-01T12:00" });
  return `<script type="application/octet-stream" id="${id}">${base85(zip)}</script>`;
}

/**
 * The skirmish is at the top of starter/. The comment that starts each file is for editors that read a schema.
 * @type {(entry: Entry) => Entry}
 */
function starterEntry([name, bytes]) {
  const text = Buffer.from(bytes).toString();
  return [
    `kits/starter-${name.includes("/") ? "" : "skirmish/"}${name}`,
    Buffer.from(text.replace(/^#:schema.*\n/, "")),
  ];
}

/** @returns {Promise<Entry[]>} */
async function frontEntries() {
  const names = fs.readdirSync(path.join(project, "data")).sort();
  const games = await describeGames(
    web,
    names.map((name) => [name, filesUnder(path.join(project, "data", name), "")]),
  );
  const pictures = filesUnder(path.join(project, "docs/pictures"), "pictures/");
  /** @type {(face: string) => Entry} */
  const font = (face) => [`fonts/${face}.ttf`, fs.readFileSync(`${share}/fonts/${face}.ttf`)];
  return [
    jsonEntry("games.json", games),
    ...filesUnder(path.join(project, "data"), "kits/"),
    ...filesUnder(path.join(project, "starter"), "").map(starterEntry),
    ...pictures.filter(([name]) => games.some((game) => name === `pictures/${game.name}.png`)),
    ...faces.map(font),
  ];
}

/** @returns {Entry[]} */
function engineEntries() {
  /** @type {(name: string) => Entry} */
  const code = (name) => [name, fs.readFileSync(path.join(web, "lib", name))];
  const isElsewhere = (/** @type {string} */ name) =>
    /^share\/(licences|starter)\//.test(name) || faces.some((face) => name === `share/fonts/${face}.ttf`);
  const own = filesUnder(share, "share/").filter(([name]) => !isElsewhere(name));
  return [code("muster.wasm"), code("resvg.wasm"), ...own];
}

/** @type {(packages: string[]) => Entry[]} */
function manualEntries(packages) {
  const ofPackages = packages.flatMap((name) => {
    const folder = path.join(project, "node_modules", name);
    const file = fs.readdirSync(folder).find((other) => /^licen[cs]e/i.test(other));
    return file ? [/** @type {Entry} */ ([name, fs.readFileSync(path.join(folder, file))])] : [];
  });
  const chapters = [...chaptersOf(project), licenceChapter([...filesUnder(`${share}/licences`, ""), ...ofPackages])];
  const isShown = (/** @type {Entry} */ [name]) =>
    chapters.some(({ sections }) => sections.some(({ html }) => html.includes(`"${name}"`)));
  return [
    jsonEntry("chapters.json", chapters),
    ...filesUnder(path.join(project, "docs/pictures"), "pictures/").filter(isShown),
  ];
}

/** Only the studio's own script may run, and nothing may be fetched or sent. @param {string} script */
function policyFor(script) {
  return [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src blob: data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

const { script, style, packages } = await bundleStudio(path.join(project, "studio"), path.join(web, "lib"));
const icon = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><rect width="16" height="16" rx="3" fill="#8c2a24"/><g fill="#fff"><circle cx="4.5" cy="11.5" r="1.6"/><circle cx="8" cy="8" r="1.6"/><circle cx="11.5" cy="4.5" r="1.6"/></g></svg>`;
// The script comes before the engine, so that the front page shows while the rest is still arriving.
const html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policyFor(script)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Muster</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(icon)}">
<style>${style}</style>
</head>
<body>
<noscript>Muster needs JavaScript. Save this file, and open it in a web browser.</noscript>
<div id="app"></div>
${payload("front", await frontEntries())}
<script>${script}</script>
${payload("engine", engineEntries())}
${payload("manual", manualEntries(packages))}
</body>
</html>
`;
if (Buffer.byteLength(html) > mostBytes)
  throw new Error(`studio.html would be ${Buffer.byteLength(html)} bytes, which is over 20 MB`);
fs.writeFileSync(path.join(web, "studio.html"), html);
