// The procedure and the odds table that each common roll comes to.
import type { Fields } from "../edit/values";

export interface Test {
  name: string;
  need: number;
  /** It is the dice that fail which go on, as with a save. */
  isSave: boolean;
  reroll: "none" | "ones" | "failures";
}

export interface Chain {
  kind: "chain";
  die: string;
  tests: Test[];
  /** Of each that gets through: 1, or dice. */
  damage: string;
  /** A set that applies to the first test. */
  modifiers: string;
}

export interface Opposed {
  kind: "opposed";
  attacker: string;
  defender: string;
  ties: "draw" | "attacker" | "defender" | "again";
  /** To win by so much is to win outright. 0 for no such result. */
  margin: number;
}

export interface Lookup {
  kind: "lookup";
  table: string;
  roll: string;
  modifiers: string;
  /** The keys of a two-way table's columns, as steps. */
  columns: string[];
  /** Which of several results in a row the odds are of. */
  field: string;
}

export type Roll = Chain | Opposed | Lookup;

export interface Written {
  procedure: Fields;
  odds: Fields;
  /** Steps that roll it once, with usual inputs. */
  sample: string;
}

type IdFor = (title: string) => string;

const facesOf = (die: string): number => Number(/\d+$/.exec(die)?.[0] ?? 6);

function testSteps({ isSave, reroll }: Test, die: string, need: string, modifiers: string): string {
  const total = (roll: string): string => (modifiers ? `${modifiers}(${roll}, modifiers)` : roll);
  const passes = `${total(die)} >= ${need}`;
  if (reroll === "ones")
    return `{ roll = ${die}; if roll == 1 { roll = ${die} }; ${total("roll")} ${isSave ? "<" : ">="} ${need} }`;
  if (!isSave) return reroll === "none" ? passes : `${passes} or ${passes}`;
  const fails = passes.replace(">=", "<");
  return reroll === "none" ? fails : `${fails} and ${fails}`;
}

function chain({ die, tests, damage, modifiers }: Chain, id: string, nameFor: IdFor): Written {
  const needs = tests.map(({ name }) => nameFor(`${name} on`));
  const left = tests.map(({ name, isSave }) => nameFor(isSave ? `failed ${name}` : `${name}s`));
  const lines = tests.map(
    (test, i) =>
      `${left[i]} = count(${left[i - 1] ?? "dice"}, ${testSteps(test, die, needs[i] ?? "", i === 0 ? modifiers : "")})`,
  );
  const last = left.at(-1) ?? "dice";
  const result = damage === "1" ? last : /^\d+$/.test(damage) ? `${last} * ${damage}` : `sum(${last}, ${damage})`;
  const range = `2..${facesOf(die)}${facesOf(die) > 12 ? " by 2" : ""}`;
  const call = (dice: string, first: string, chosen: string): string =>
    `${id}(${[dice, first, ...tests.slice(1).map(({ need }) => need), ...(modifiers ? [chosen] : [])].join(", ")})`;
  const words = tests.map(({ name, need, isSave, reroll }) => {
    const again = { none: "", ones: ", rolling 1s again", failures: ", rolling failures again" }[reroll];
    return `${isSave ? "the target rolls to" : "roll to"} ${name.toLowerCase()} on ${need}+${again}`;
  });
  const first = String(tests[0]?.need ?? 4);
  return {
    procedure: {
      formula: `With a ${die} for each attack, ${words.join("; then ")}${damage === "1" ? "" : `. Each that gets through does ${damage} damage`}`,
      inputs: [
        "dice in 1..10",
        ...needs.map((need, i) => `${need} in ${i === 0 ? range : `[${tests[i]?.need}]`}`),
        ...(modifiers ? [`modifiers in ${modifiers}`] : []),
      ],
      steps: `${[...lines, result].join("\n")}\n`,
    },
    odds: {
      of: call("dice", needs[0] ?? first, "[]"),
      rows: "dice in [1, 2, 3, 4, 6, 8, 10]",
      row_title: "Attacks",
      columns: `${needs[0]} in ${range}`,
      column_title: `To ${tests[0]?.name.toLowerCase()}`,
      column_label: `{{ ${needs[0]} }}+`,
      show: "mean",
    },
    sample: call("10", first, "[]"),
  };
}

function opposed({ attacker, defender, ties, margin }: Opposed, id: string): Written {
  const steps: [test: string, result: string][] = [
    ...(margin > 0 ? [[`lead >= ${margin}`, "Attacker wins outright"] as [string, string]] : []),
    [ties === "attacker" ? "lead >= 0" : "lead > 0", "Attacker wins"],
    ...(ties === "draw" ? [["lead == 0", "Draw"] as [string, string]] : []),
    ...(margin > 0 ? [[`lead > -${margin}`, "Defender wins"] as [string, string]] : []),
  ];
  const worst = margin > 0 ? "Defender wins outright" : "Defender wins";
  const tied = {
    draw: "A tie is a draw",
    attacker: "The attacker wins ties",
    defender: "The defender wins ties",
    again: "Roll ties again",
  }[ties];
  const lines = [
    `lead = (${attacker} + attack) - (${defender} + defence)`,
    ...(ties === "again" ? ["given lead != 0"] : []),
    `${steps.map(([test, result]) => `if ${test} { "${result}" }`).join("\nelse ")}\nelse { "${worst}" }`,
  ];
  return {
    procedure: {
      formula: `The attacker rolls ${attacker} and the defender ${defender}. Each adds its bonus, and the higher wins${margin > 0 ? `, outright if by ${margin} or more` : ""}. ${tied}`,
      inputs: ["attack in 0..4", "defence in 0..4"],
      order: [worst, ...steps.map(([, result]) => result).reverse()],
      steps: `${lines.join("\n")}\n`,
    },
    odds: {
      of: `${id}(advantage, 0)`,
      rows: "advantage in -4..4",
      row_title: "Attacker's advantage",
      show: "outcomes",
    },
    sample: `${id}(0, 0)`,
  };
}

function lookup({ table, roll, modifiers, columns, field }: Lookup, id: string): Written {
  const [input, none] = modifiers ? ["modifiers", "[]"] : ["modifier", "0"];
  const axes = [
    `${input} in ${modifiers || "-3..3"}`,
    ...(columns.length > 0 ? [`column in [${columns.join(", ")}]`] : []),
  ];
  const total = modifiers ? `${modifiers}(${roll}, modifiers)` : `${roll} + modifier`;
  const read = field ? `.${field}` : "";
  return {
    procedure: {
      formula: `Roll ${roll}, apply the modifiers, and read the table`,
      inputs: axes,
      steps: `${table}(${total}${columns.length > 0 ? ", column" : ""})`,
    },
    odds: {
      of: `${id}(${columns.length > 0 ? `${none}, column` : input})${read}`,
      rows: axes.at(-1),
      row_title: columns.length > 0 ? "Column" : "Modifiers",
      show: "outcomes",
    },
    sample: `${id}(${[none, ...columns.slice(0, 1)].join(", ")})${read}`,
  };
}

export function writtenRoll(roll: Roll, id: string, nameFor: IdFor): Written {
  return roll.kind === "chain"
    ? chain(roll, id, nameFor)
    : roll.kind === "opposed"
      ? opposed(roll, id)
      : lookup(roll, id);
}
