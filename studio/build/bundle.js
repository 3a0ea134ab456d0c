// Bundles the studio as one classic script, with its worker inside it: a page opened from a disk can load no other.
import path from "node:path";
import { build } from "vite";

/** @typedef {{ script: string, style: string, packages: string[] }} Bundle */

/**
 * Supplies "built:…" from the web build. Its code is handed to it, so it has no need to know its own address.
 * @param {string} lib
 * @returns {import("vite").Plugin}
 */
function builtFiles(lib) {
  return {
    name: "built-files",
    enforce: "pre",
    resolveId: (id) => (id.startsWith("built:") ? path.join(lib, id.slice("built:".length)) : null),
    transform: (code, id) =>
      id.startsWith(lib) ? { code: code.replaceAll("import.meta.url", '""'), map: null } : null,
  };
}

/** @type {(entry: string, lib: string, define?: Record<string, string>) => Promise<Bundle>} */
async function bundle(entry, lib, define) {
  const built = await build({
    configFile: false,
    logLevel: "warn",
    publicDir: false,
    define,
    plugins: [builtFiles(lib)],
    build: { write: false, target: "es2022", lib: { entry, formats: ["iife"], name: "muster", cssFileName: "style" } },
  });
  const { output } = /** @type {import("vite").Rollup.RollupOutput[]} */ (built)[0];
  const style = output.find((file) => file.type === "asset");
  const packages = output[0].moduleIds.flatMap((id) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(id)?.[1] ?? []);
  return { script: output[0].code, style: String(style?.source ?? ""), packages };
}

/** @type {(studio: string, lib: string) => Promise<Bundle>} */
export async function bundleStudio(studio, lib) {
  const worker = await bundle(path.join(studio, "engine/worker.ts"), lib);
  const page = await bundle(path.join(studio, "main.tsx"), lib, { WORKER_SOURCE: JSON.stringify(worker.script) });
  return {
    // Either of these would change how the HTML around the script is read.
    script: page.script.replace(/<(?=\/script|!--)/gi, "\\x3c"),
    style: page.style,
    packages: [...new Set([...worker.packages, ...page.packages])].sort(),
  };
}
