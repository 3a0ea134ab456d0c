// node resvg.js PACKAGE OUTPUT: wraps resvg's bindings in a function that makes a new instance at once. As
// published they make one instance, once, and asynchronously. The names are those of the version that is pinned.
import fs from "node:fs";

const [folder, output] = process.argv.slice(2);
const bindings = fs.readFileSync(`${folder}/index.mjs`, "utf8").replace(/^export \{[^}]*\};/m, "");
fs.writeFileSync(
  output,
  `// @resvg/resvg-wasm, under the Mozilla Public License 2.0, wrapped by Muster's build.
export default function loadResvg(code, imports) {
const FinalizationRegistry = undefined; // the whole instance is dropped instead
${bindings}
__wbg_finalize_init(new WebAssembly.Instance(code, { ...__wbg_get_imports(), ...imports }), code);
initialized = true;
return { Resvg: Resvg2, memory: wasm.memory };
}
`,
);
