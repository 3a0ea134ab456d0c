// The titles of the shipped games, as the engine reads them.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { startEngine } from "../../gen/system/web/engine.js";

/**
 * @param {string} web The folder of the web build.
 * @param {Iterable<[path: string, bytes: Uint8Array]>} share Muster's own files, without which it makes no pages.
 */
export async function startService(web, share = []) {
  const load = async (/** @type {string} */ name) =>
    (await import(pathToFileURL(path.join(web, "lib", name)).href)).default;
  const code = (/** @type {string} */ name) => new WebAssembly.Module(fs.readFileSync(path.join(web, "lib", name)));
  const silent = { isTerminal: false, write: () => undefined };
  const instance = await startEngine(
    {
      createInstance: await load("muster.js"),
      code: code("muster.wasm"),
      loadResvg: await load("resvg.js"),
      resvgCode: () => code("resvg.wasm"),
    },
    { share: "/share", stdout: silent, stderr: silent },
  );
  for (const [file, bytes] of share) {
    instance.FS.mkdirTree(path.posix.dirname(`/share/${file}`));
    instance.FS.writeFile(`/share/${file}`, bytes);
  }
  return (/** @type {object} */ request, /** @type {Uint8Array[]} */ ...parts) => {
    /** @type {Uint8Array<ArrayBuffer>[]} */
    const reply = [];
    instance.door = { request: [Buffer.from(JSON.stringify(request)), ...parts], reply, progress: () => undefined };
    instance._muster_serve();
    return JSON.parse(new TextDecoder().decode(reply[0]));
  };
}

/**
 * @param {string} web
 * @param {[name: string, files: [path: string, bytes: Uint8Array][]][]} kits
 */
export async function describeGames(web, kits) {
  const ask = await startService(web);
  return kits.map(([name, files]) => {
    ask({ call: "open", kit: true });
    for (const [file, bytes] of files) ask({ call: "write", path: file }, bytes);
    const outline = ask({ call: "outline" });
    if (!outline?.title) throw new Error(`data/${name} cannot be read: ${JSON.stringify(outline)}`);
    return { name, title: outline.title, subtitle: outline.subtitle };
  });
}
