// node chromium.js WEB_FOLDER KITS_FOLDER: runs commands in a worker in Chromium, with the kits' files in memory.
// It reads a JSON list of command lines, and writes a list of what came of each.
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { launchChromium } from "./programs.js";

const [web, kits] = process.argv.slice(2);
/** @type {Record<string, string>} */
const folders = { web, kits, tests: import.meta.dirname };

/** @param {string} top */
function filesUnder(top) {
  const [name, ...rest] = top.split("/");
  const folder = path.join(folders[name], ...rest);
  const all = fs.readdirSync(folder, { recursive: true, encoding: "utf8" });
  return all.filter((file) => fs.statSync(path.join(folder, file)).isFile()).map((file) => `/${top}/${file}`);
}

const server = http.createServer((request, response) => {
  const [, name, ...rest] = decodeURIComponent(request.url ?? "").split("/");
  if (!(name in folders)) return void response.end("<!doctype html>");
  if (request.url?.endsWith(".js")) response.setHeader("Content-Type", "text/javascript");
  response.end(fs.readFileSync(path.join(folders[name], ...rest)));
});
await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(undefined)));
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());

const job = { commands: JSON.parse(fs.readFileSync(0, "utf8")), files: ["web/share", "kits"].flatMap(filesUnder) };
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${port}/`);
  const results = await page.evaluate((message) => {
    const worker = new Worker("/tests/worker.js", { type: "module" });
    worker.postMessage(message);
    return new Promise((resolve, reject) => {
      worker.onmessage = (event) => resolve(event.data);
      worker.onerror = (event) => reject(new Error(event.message));
    });
  }, job);
  console.log(JSON.stringify(results));
} finally {
  await browser.close();
  server.close();
}
