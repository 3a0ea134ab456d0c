// Random edits to real and awkward files. Python's own TOML and CSV readers say what each result means.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { studioModules } from "./modules.js";

const layer = ["changes", "toml", "tomlEdit", "tomlMoves", "values", "csv", "markdown", "history"];
const edit = await studioModules(...layer.map((name) => `edit/${name}`));
const project = path.join(import.meta.dirname, "../..");

function randomOf(seed) {
  const below = (n) => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) && Math.floor((seed / 2 ** 32) * n);
  return { below, pick: (list) => list[below(list.length)] };
}

function python(program, texts) {
  const script = `import csv, io, json, sys, tomllib\nprint(json.dumps([${program} for text in json.load(sys.stdin)]))`;
  return JSON.parse(execFileSync("python3", ["-c", script], { input: JSON.stringify(texts), maxBuffer: 2 ** 30 }));
}

const awkward = `# About the whole file.
format = 1   # one
kit.title = 'Dotted'
kit . "sub title" = """
Two \\u00e9 \\
   lines"""
[units.b.stats]  # before its parent
move = +6
[[rules]]
  # Indented.
  title = "One"
  [rules.accept]
  unused = ""
[tables.t]
rows = [ # rows
  # the first
  ["1-3", 0.10],  # low
  [4, { roll = "d6" }]
]
order = [1, # one
  2
  , 3, ]
legend = {a.b = 1,c=[],d={}}
[[rules]]
text = '''It's ''quoted'' '''
[units]
a = { side = "red" } # inline
c.side = "blue"
c.stats.move = 3
[units.b]
last = true`;

const shipped = fs
  .readdirSync(path.join(project, "data"), { recursive: true })
  .filter((name) => name.endsWith(".toml"))
  .map((name) => fs.readFileSync(path.join(project, "data", name), "utf8"));
const words = [
  "",
  "Rifle",
  '6"',
  "it's",
  `"both" 'kinds'`,
  "a\\b",
  "two\nlines\n",
  "\nlead",
  "'''",
  'end"',
  "é😀",
  "# no",
  "\t\x7f",
  "a, b",
];

function randomValue(random, depth = 0) {
  const some = () => Array.from({ length: random.below(4) }, () => randomValue(random, depth + 1));
  const ways = [() => random.pick(words), () => random.below(200) / 4 - 9, () => random.below(2) > 0];
  if (depth < 2)
    ways.push(some, () => Object.fromEntries(some().map((value, i) => [random.pick(["k", "a b"]) + i, value])));
  return random.pick(ways)();
}

const plain = (node) =>
  node.kind === "scalar"
    ? node.value
    : node.kind === "list"
      ? node.items.map(plain)
      : Object.fromEntries([...node.entries].map(([key, inner]) => [key, plain(inner)]));
const pathsIn = (node, at = []) =>
  edit.childrenOf(node).flatMap(([step, inner]) => [[...at, step], ...pathsIn(inner, [...at, step])]);

/** A table or a list that has nothing left in it may not be written at all. */
function pruned(value) {
  if (typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(pruned);
  const entries = Object.entries(value).map(([key, inner]) => [key, pruned(inner)]);
  return Object.fromEntries(entries.filter(([, inner]) => typeof inner !== "object" || Object.keys(inner).length > 0));
}

/** Each makes its edit to `holder` too, and gives the changes, and the paths whose text they may take away. */
const tomlEdits = {
  set({ toml, at, holder, step, random }) {
    holder[step] = edit.nodeAt(toml.root, at).form === "header" ? { fresh: randomValue(random) } : randomValue(random);
    if (!edit.isInline(edit.nodeAt(toml.root, at)) && !edit.isFields(holder[step])) return undefined;
    return [new edit.TomlEdit(toml).set(at, holder[step]).changes(), [at]];
  },
  // Several changes at once, as a paste makes.
  rework({ toml, at, holder, random, name }) {
    const [outer, change, own] = [at.slice(0, -1), new edit.TomlEdit(toml), []];
    const parent = edit.nodeAt(toml.root, outer);
    for (const [step, node] of edit.childrenOf(parent).reverse()) {
      const way = random.below(3);
      if (way === 0 || (way === 1 && !edit.isInline(node))) continue;
      own.push([...outer, step]);
      change.set(own.at(-1), way === 1 ? (holder[step] = randomValue(random)) : undefined);
      if (way === 2 && Array.isArray(holder)) holder.splice(step, 1);
      else if (way === 2) delete holder[step];
    }
    const fresh = { fresh: randomValue(random) };
    if (Array.isArray(holder)) change.insert(outer, parent.items.length, [holder[holder.push(fresh) - 1]]);
    else change.set([...outer, name], (holder[name] = fresh));
    return [change.changes(), own];
  },
  add({ toml, at, holder, random, name }) {
    const [value, change] = [randomValue(random), new edit.TomlEdit(toml)];
    if (Array.isArray(holder)) {
      const index = random.below(holder.length + 1);
      holder.splice(index, 0, edit.nodeAt(toml.root, at.slice(0, -1)).isHeaded ? { value } : value);
      return [change.insert(at.slice(0, -1), index, [holder[index]]).changes(), []];
    }
    const base = [...at.slice(0, -1), name];
    holder[name] = random.below(2) ? value : { deep: value, other: 1 };
    if (holder[name] === value) return [change.set(base, value).changes(), []];
    return [
      change
        .set([...base, "deep"], value)
        .set([...base, "other"], 1)
        .changes(),
      [],
    ];
  },
  remove({ toml, at, holder, step }) {
    if (Array.isArray(holder)) holder.splice(step, 1);
    else delete holder[step];
    return [new edit.TomlEdit(toml).remove(at).changes(), [at]];
  },
  rename({ toml, at, holder, step, name }) {
    if (Array.isArray(holder)) return undefined;
    holder[name] = holder[step];
    delete holder[step];
    return [new edit.TomlEdit(toml).rename(at, name).changes(), [at]];
  },
  copy({ toml, at, holder, step, name }) {
    if (Array.isArray(holder)) holder.splice(step, 0, holder[step]);
    else holder[name] = holder[step];
    return [edit.copied(toml, at, name), []];
  },
  swap({ toml, at, holder, step }) {
    const next = Array.isArray(holder) ? step + 1 : Object.keys(holder)[Object.keys(holder).indexOf(step) + 1];
    const other = [...at.slice(0, -1), next];
    if (Array.isArray(holder)) [holder[step], holder[next]] = [holder[next], holder[step]];
    const changes = edit.nodeAt(toml.root, other) && edit.swapped(toml, at, toml, other);
    return changes && [changes.flat(), [at, other]];
  },
};

/** Whatever a change takes away is the edited item's own: its values, its keys, its comments and the marks between. */
function assertOthersUntouched(toml, changes, own) {
  const isOwn = (at) => own.some((start) => edit.startsWith(at, start));
  const isCut = ({ from, to }) => changes.some((change) => change.from < to && from < change.to);
  for (const at of pathsIn(toml.root)) {
    const node = edit.nodeAt(toml.root, at);
    if (node.kind === "scalar" && !isOwn(at)) assert.ok(!isCut(node), `${at} was rewritten`);
  }
  for (const block of toml.blocks)
    assert.ok(isOwn(block.path) || !block.keys.some(isCut), `[${block.path}] was rewritten`);
  if (own.length === 0) for (const { from, to } of changes) assert.match(toml.text.slice(from, to), /^\s*$/);
}

test("a TOML file reads back as intended after each edit, with the rest untouched, and undo is exact", () => {
  const random = randomOf(Number(process.env.SEED ?? 1));
  const starts = [
    ...Array(40).fill(awkward),
    ...Array(10).fill(`\uFEFF${awkward.replaceAll("\n", "\r\n")}`),
    ...shipped,
  ];
  const results = [];
  for (const start of starts) {
    const [history, states] = [new edit.History(), [new Map([["kit.toml", start]])]];
    for (let turn = 0; turn < 12; turn++) {
      const toml = edit.parseToml(states.at(-1).get("kit.toml"));
      const [at, model, way] = [random.pick(pathsIn(toml.root)), plain(toml.root), random.pick(Object.keys(tomlEdits))];
      if (!at) break;
      const holder = at.slice(0, -1).reduce((outer, step) => outer[step], model);
      const [changes, own] = tomlEdits[way]({ toml, at, holder, step: at.at(-1), random, name: `new_${turn}` }) ?? [];
      const text = changes && edit.applied(toml.text, changes);
      if (!changes || text === toml.text) continue;
      const about = `${way} ${at}:\n${JSON.stringify(changes)}\n${text.slice(0, 1500)}`;
      assert.doesNotThrow(() => edit.parseToml(text), about);
      assertOthersUntouched(toml, changes, own);
      if (way === "swap") assert.deepEqual([...text].sort(), [...toml.text].sort(), about);
      if (start.includes("\r")) assert.doesNotMatch(text, /[^\r]\n|.\uFEFF/s, about);
      results.push({ text, model, about });
      states.push(new Map([["kit.toml", text]]));
      history.record(states.at(-2), states.at(-1));
    }
    let files = states.at(-1);
    for (const state of states.slice(0, -1).reverse()) assert.deepEqual((files = history.undo(files)), state);
    for (const state of states.slice(1)) assert.deepEqual((files = history.redo(files)), state);
  }
  assert.ok(results.length > 1000);
  const read = python(
    'tomllib.loads(text.lstrip("\\ufeff"))',
    results.map(({ text }) => text),
  );
  results.forEach(({ model, about }, i) => assert.deepEqual(pruned(read[i]), pruned(model), about));
});

test("new things are written as a person would write them", () => {
  const after = (text, work) => edit.applied(text, work(new edit.TomlEdit(edit.parseToml(text))).changes());
  assert.equal(
    after("", (file) => file.set(["sides", "red"], { title: "Red" })),
    '[sides.red]\ntitle = "Red"\n',
  );
  assert.equal(
    after("[sides.red]\n\n# Dice\n[tables.t]\n", (file) => file.set(["sides", "blue"], {})),
    "[sides.red]\n\n[sides.blue]\n\n# Dice\n[tables.t]\n",
  );
  assert.equal(
    after("[constants]\na = 1 # one\n", (file) => file.set(["constants", "a"], 2)),
    "[constants]\na = 2 # one\n",
  );
  assert.equal(
    after("[d.x]\ncards = []\n", (file) => file.insert(["d", "x", "cards"], 0, [{ a: 1 }])),
    "[d.x]\ncards = [\n  { a = 1 },\n]\n",
  );
  assert.equal(
    after("r = [\n  # one\n  1, # odd\n  # two\n  2,\n]\n", (file) => file.remove(["r", 0])),
    "r = [\n  # two\n  2,\n]\n",
  );
});

test("a CSV file reads back as intended after each edit, with every other row's bytes unchanged", () => {
  const random = randomOf(2);
  const results = [];
  for (const [mark, end] of [",", ";", "\t"].flatMap((one) => [
    [one, "\n"],
    [one, "\r\n"],
  ])) {
    let text = ["title|text|count", '"Dust"|"A ""dry""\nwind"|010', "Lull|calm|2"]
      .join("\n")
      .replaceAll("|", mark)
      .replaceAll("\n", end);
    const model = [
      ["title", "text", "count"],
      ["Dust", 'A "dry"\nwind', "010"],
      ["Lull", "calm", "2"],
    ];
    for (let turn = 0; turn < 60; turn++) {
      const csv = edit.parseCsv(text);
      const word = () => random.pick(words).trim() || "x";
      const [row, other, column] = [
        1 + random.below(model.length - 1),
        1 + random.below(model.length - 1),
        random.below(3),
      ];
      const ways = [
        () => edit.setCells(csv, csv.rows[row], Object.assign([], { [column]: (model[row][column] = word()) })),
        () => (model.splice(row, 0, [word(), word(), word()]), edit.insertRows(csv, row, [model[row]])),
        () => (model.length > 3 ? (model.splice(row, 1), [edit.removeRow(csv, csv.rows[row])]) : []),
        () =>
          row === other
            ? []
            : (([model[row], model[other]] = [model[other], model[row]]),
              edit.swapRows(csv, csv.rows[row], csv.rows[other])),
      ];
      text = edit.applied(text, random.pick(ways)());
      csv.rows.forEach(({ from, to }, i) => assert.ok(i === row || text.includes(csv.text.slice(from, to))));
      results.push([[mark, text], structuredClone(model)]);
    }
  }
  const read = python(
    "list(csv.reader(io.StringIO(text[1], newline=None), delimiter=text[0]))",
    results.map(([file]) => file),
  );
  results.forEach(([[, text], model], i) => assert.deepEqual(read[i], model, text));
});

test("formatting Markdown twice gives it back", () => {
  const text = "Move first.\nThen fire at will.";
  for (const [format, mark, wanted] of [
    [edit.emphasised, "**", "Move first.\nThen **fire** at will."],
    [edit.prefixed, "1. ", "Move first.\n1. Then fire at will."],
  ]) {
    const once = format(text, { from: 17, to: 22 }, mark);
    assert.equal(edit.applied(text, once.changes), wanted);
    assert.equal(edit.applied(wanted, format(wanted, once.selection, mark).changes), text);
  }
});
