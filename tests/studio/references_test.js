// Renaming, on the shipped games and the starting points. The engine says whether every reference followed.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { startService } from "../../studio/build/games.js";
import { studioModules } from "./modules.js";

const project = path.join(import.meta.dirname, "../..");
const studio = await studioModules("design/references", "design/items", "edit/draft");
const ask = await startService(path.join(project, "build/web"), filesOf(path.join(project, "build/web/share/muster")));
const reference = ask({ call: "reference" });

function filesOf(folder) {
  const names = fs
    .readdirSync(folder, { recursive: true })
    .filter((name) => fs.statSync(path.join(folder, name)).isFile());
  return new Map(names.map((name) => [name, new Uint8Array(fs.readFileSync(path.join(folder, name)))]));
}

function open(files) {
  ask({ call: "open", kit: true });
  for (const [file, bytes] of files) ask({ call: "write", path: file }, bytes);
}

function renamed(files, entry, id, title, items) {
  const draft = new studio.Draft(files);
  if (title !== entry.title) draft.edit(entry.file, (edit) => edit.set([...entry.path, "title"], title));
  const renamings = studio.renamingsOf(entry, id, title, items, studio.entriesIn(files, reference));
  studio.rename(draft, reference, entry, renamings);
  return draft.files;
}

const kits = process.env.KITS?.split(" ") ?? ["data/reaction", "starter/army", "starter/club", "starter/cards"];

for (const kit of kits) {
  test(`${kit} has no mistakes once every item has another name`, () => {
    let files = filesOf(path.join(project, kit));
    open(files);
    let { items } = ask({ call: "outline" });
    const total = studio.entriesIn(files, reference).length;
    for (let i = 0; i < total; i++) {
      const entry = studio.entriesIn(files, reference)[i];
      // The id of a built-in terrain says which it is.
      if (!entry.id || entry.section === "terrain") continue;
      const hasTitle = entry.node.kind === "table" && entry.node.entries.has("title");
      files = renamed(files, entry, `${entry.id}_z`, hasTitle ? `${entry.title}z` : entry.title, items);
      if (!["units", "sides", "unit_types"].includes(entry.section)) continue;
      open(files);
      ({ items } = ask({ call: "outline" }));
    }
    open(files);
    const errors = ask({ call: "check" }).filter(({ severity, code }) => severity === "error" && code !== "overflow");
    assert.deepEqual(
      errors.map(({ message, place }) => `${place?.file}:${place?.line} ${message}`),
      [],
    );
  });
}

test("a name is left alone where it means something else", () => {
  const text = (name) => `[constants]
${name} = 3 # reach
[procedures.a]
inputs = ["reach in 1..${name}"]
steps = 'reach + 1'
[procedures.b]
steps = '(reach: ${name}, other: "reach").reach # reach'
[[rules]]
text = "They reach {{ ${name} * 2 }}, or \`{{ reach }}\`."
`;
  const files = new Map([["kit.toml", new TextEncoder().encode(text("reach"))]]);
  const [entry] = studio.entriesIn(files, reference);
  assert.equal(studio.textIn(renamed(files, entry, "range", entry.title, []).get("kit.toml")), text("range"));
});
