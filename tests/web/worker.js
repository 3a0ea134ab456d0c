// The browser's side of chromium.js.
/** @import { Parts } from "../../gen/system/web/types.js" */

const load = (/** @type {string} */ name) => import(`/web/lib/${name}`);
const bytesAt = async (/** @type {string} */ url) => new Uint8Array(await (await fetch(encodeURI(url))).arrayBuffer());

function gatheredOutput() {
  const decoder = new TextDecoder();
  const output = {
    text: "",
    isTerminal: false,
    write: (/** @type {Uint8Array} */ bytes) => void (output.text += decoder.decode(bytes, { stream: true })),
  };
  return output;
}

/**
 * @param {Parts} parts
 * @param {[string, Uint8Array][]} files
 * @param {string[]} args
 */
async function runCommand(parts, files, args) {
  /** @type {typeof import("../../gen/system/web/engine.js")} */
  const { startEngine } = await load("engine.js");
  const [stdout, stderr] = [gatheredOutput(), gatheredOutput()];
  const { FS, callMain } = await startEngine(parts, { share: "/web/share/muster", stdout, stderr });
  for (const [name, bytes] of files) {
    FS.mkdirTree(name.slice(0, name.lastIndexOf("/")));
    FS.writeFile(name, bytes);
  }
  FS.mkdirTree("/kits/out");
  FS.chdir("/kits");
  let status;
  try {
    status = callMain(args);
  } catch (error) {
    status = String(error);
  }
  const built = FS.readdir("out").filter((name) => !name.startsWith("."));
  const manifest = (/** @type {string} */ kit) => new TextDecoder().decode(FS.readFile(`out/${kit}/manifest.json`));
  return { status, stdout: stdout.text, stderr: stderr.text, manifests: built.map(manifest) };
}

/** @param {{ commands: string[][], files: string[] }} job */
async function runAll({ commands, files }) {
  const resvgCode = new WebAssembly.Module(await bytesAt("/web/lib/resvg.wasm"));
  const parts = {
    createInstance: (await load("muster.js")).default,
    code: new WebAssembly.Module(await bytesAt("/web/lib/muster.wasm")),
    loadResvg: (await load("resvg.js")).default,
    resvgCode: () => resvgCode,
  };
  /** @type {[string, Uint8Array][]} */
  const contents = await Promise.all(files.map(async (name) => [name, await bytesAt(name)]));
  const results = [];
  for (const args of commands) results.push(await runCommand(parts, contents, args));
  return results;
}

self.onmessage = (event) => runAll(event.data).then((results) => self.postMessage(results), self.reportError);
