// Loads some of the studio's own modules into Node.js.
import path from "node:path";
import { build } from "vite";

/** All that they export, together. Their names are from studio/. */
export async function studioModules(...names) {
  const folder = path.join(import.meta.dirname, "../../studio");
  const entry = path.join(folder, "all.js");
  const source = names.map((name) => `export * from "./${name}.ts";`).join("\n");
  const [{ output }] = await build({
    configFile: false,
    logLevel: "warn",
    plugins: [
      { name: "all", resolveId: (id) => (id === entry ? id : null), load: (id) => (id === entry ? source : null) },
    ],
    build: { write: false, minify: false, target: "esnext", lib: { entry, formats: ["es"] } },
  });
  return import(`data:text/javascript,${encodeURIComponent(output[0].code)}`);
}
