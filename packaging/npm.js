// node packaging/npm.js WEB_FOLDER OUTPUT_FOLDER: packs the web build's command line for `npm install`.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const project = path.join(import.meta.dirname, "..");
const [web, output] = process.argv.slice(2).map((folder) => path.resolve(folder));
const version = /project\(muster VERSION (\S+)/.exec(
  fs.readFileSync(path.join(project, "CMakeLists.txt"), "utf8"),
)?.[1];
const stage = fs.mkdtempSync(path.join(os.tmpdir(), "muster-"));

const contents = {
  lib: path.join(web, "lib"),
  share: path.join(web, "share"),
  "studio.html": path.join(web, "studio.html"),
  "share/muster/kits": path.join(project, "data"),
  "share/muster/licences/README.md": path.join(project, "fonts/README.md"),
  "README.md": path.join(project, "README.md"),
  docs: path.join(project, "docs"),
};
const manifest = {
  name: "muster-wargames",
  version,
  description: "Checks a tabletop wargame, works out its odds and prints its kit",
  type: "module",
  bin: { muster: "muster.js" },
  engines: { node: ">=20" },
};

try {
  for (const [name, source] of Object.entries(contents)) fs.cpSync(source, path.join(stage, name), { recursive: true });
  fs.rmSync(path.join(stage, "docs/scripts"), { recursive: true });
  fs.writeFileSync(
    path.join(stage, "muster.js"),
    `#!/usr/bin/env node\n${fs.readFileSync(path.join(web, "muster.js"))}`,
  );
  fs.writeFileSync(path.join(stage, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  execFileSync("npm", ["pack", "--silent", "--pack-destination", output], { cwd: stage, stdio: "inherit" });
} finally {
  fs.rmSync(stage, { recursive: true });
}
