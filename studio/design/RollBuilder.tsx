// Builds a common roll from controls, with its odds in view, and writes it as ordinary items.
import { batch, useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { Draft } from "../edit/draft";
import { childOf, itemsOf, textOf } from "../edit/toml";
import type { Odds } from "../engine/protocol";
import { Check, NumberField, type Option, Select, Switch } from "../ui/controls";
import { Dialog, put } from "../ui/Dialog";
import { capitalised } from "../ui/words";
import { putItems } from "./actions";
import { useEngine } from "./asking";
import type { Design } from "./design";
import { idFor, type Spot } from "./items";
import { type Chain, type Lookup, type Opposed, type Roll, type Test, writtenRoll } from "./rolls";

interface Props<Some> {
  design: Design;
  roll: Some;
  change(more: Partial<Some>): void;
}

function Text({ label, value, onChange }: { label: string; value: string; onChange(text: string): void }): VNode {
  return (
    <label class="field">
      <span>{label}</span>
      <input size={8} value={value} onInput={(event) => onChange(event.currentTarget.value)} />
    </label>
  );
}

const optionsOf = (design: Design, section: string): Option[] =>
  design.namesOf(section).map(({ id, title }) => [id, title]);

function ChainControls({ design, roll, change }: Props<Chain>): VNode {
  const row = (test: Test, i: number): VNode => {
    const set = (more: Partial<Test>): void => change({ tests: roll.tests.with(i, { ...test, ...more }) });
    return (
      <li key={i} class="fields" aria-label={`Step ${i + 1}`}>
        <Text label="Roll to" value={test.name} onChange={(name) => set({ name })} />
        <NumberField
          label="Needing"
          value={test.need}
          min={1}
          max={100}
          onChange={(need) => set({ need: need ?? 4 })}
        />
        <Select
          label="Roll again"
          value={test.reroll}
          options={[
            ["none", "Nothing"],
            ["ones", "1s"],
            ["failures", "Failures"],
          ]}
          onChange={(reroll) => set({ reroll: reroll as Test["reroll"] })}
        />
        <Check checked={test.isSave} onChange={(isSave) => set({ isSave })}>
          A pass stops it
        </Check>
        <button
          class="quiet"
          aria-label={`Remove step ${i + 1}`}
          disabled={roll.tests.length === 1}
          onClick={() => change({ tests: roll.tests.toSpliced(i, 1) })}
        >
          ×
        </button>
      </li>
    );
  };
  return (
    <>
      <ol class="stack-list">{roll.tests.map(row)}</ol>
      <div class="fields">
        <button
          disabled={roll.tests.length >= 5}
          onClick={() => change({ tests: [...roll.tests, { name: "Ward", need: 6, isSave: true, reroll: "none" }] })}
        >
          Add a step
        </button>
        <Select
          label="Die"
          value={roll.die}
          options={["d6", "d8", "d10", "d12", "d20"].map((die) => [die, die])}
          onChange={(die) => change({ die })}
        />
        <Select
          label="Damage of each"
          value={roll.damage}
          options={["1", "2", "3", "d3", "d6"].map((one) => [one, one])}
          onChange={(damage) => change({ damage })}
        />
        <Select
          label="Modifiers to the first step"
          value={roll.modifiers}
          options={[["", "None"], ...optionsOf(design, "modifiers")]}
          onChange={(modifiers) => change({ modifiers })}
        />
      </div>
    </>
  );
}

function OpposedControls({ roll, change }: Props<Opposed>): VNode {
  const ties: Option[] = [
    ["draw", "Are a draw"],
    ["attacker", "Go to the attacker"],
    ["defender", "Go to the defender"],
    ["again", "Are rolled again"],
  ];
  return (
    <div class="fields">
      <Text label="The attacker rolls" value={roll.attacker} onChange={(attacker) => change({ attacker })} />
      <Text label="The defender rolls" value={roll.defender} onChange={(defender) => change({ defender })} />
      <Select
        label="Ties"
        value={roll.ties}
        options={ties}
        onChange={(tie) => change({ ties: tie as Opposed["ties"] })}
      />
      <NumberField
        label="Outright win by"
        value={roll.margin || undefined}
        min={2}
        max={99}
        placeholder="Never"
        onChange={(margin) => change({ margin: margin ?? 0 })}
      />
    </div>
  );
}

function lookupOn(design: Design, table: string): Omit<Lookup, "modifiers"> {
  const node = design.entriesOf("tables").find(({ id }) => id === table)?.node;
  // A key that stands for a range is read by its first number.
  const asSteps = (key: string): string =>
    /^(\d+):(\d+)$/.exec(key)?.slice(1).join("/") ??
    /^-?\d+/.exec(key)?.[0] ??
    /-?\d+$/.exec(key)?.[0] ??
    JSON.stringify(key);
  const columns = itemsOf(childOf(node, "columns")).map((column) => asSteps(textOf(column)));
  return {
    kind: "lookup",
    table,
    roll: textOf(childOf(node, "roll")) || "d6",
    columns,
    field: textOf(itemsOf(childOf(node, "fields"))[0]),
  };
}

function LookupControls({ design, roll, change }: Props<Lookup>): VNode {
  if (!roll.table) return <p>Add a table to the game first.</p>;
  return (
    <>
      <div class="fields">
        <Select
          label="Table"
          value={roll.table}
          options={optionsOf(design, "tables")}
          onChange={(table) => change(lookupOn(design, table))}
        />
        <Text label="Roll" value={roll.roll} onChange={(dice) => change({ roll: dice })} />
        <Select
          label="Modifiers"
          value={roll.modifiers}
          options={[["", "Any number"], ...optionsOf(design, "modifiers")]}
          onChange={(modifiers) => change({ modifiers })}
        />
      </div>
      <p class="help">A total beyond either end of the table will read its end row.</p>
    </>
  );
}

function Bars({ odds }: { odds: Odds }): VNode {
  const shown = odds.outcomes.filter(({ exactly }) => exactly.decimal > 0.002).slice(0, 9);
  const highest = Math.max(...shown.map(({ exactly }) => exactly.decimal));
  return (
    <ul class="bars">
      {shown.map(({ label, exactly }) => (
        <li key={label}>
          <span>{label}</span>
          <span>{exactly.percent}</span>
          <span class="bar" style={{ width: `${(100 * exactly.decimal) / highest}%` }} />
        </li>
      ))}
    </ul>
  );
}

function write(design: Design, draft: Draft, roll: Roll, title: string): { spot?: Spot; sample: string } {
  const [isTaken, used] = [design.takenIn("procedures"), new Set<string>()];
  const nameFor = (words: string): string => {
    const name = idFor(words, "roll", (other) => isTaken(other) || used.has(other));
    return used.add(name) && name;
  };
  const [id, oddsId] = [nameFor(title), nameFor(`${title} odds`)];
  const { procedure, odds, sample } = writtenRoll(roll, id, nameFor);
  const table = roll.kind === "lookup" && design.entriesOf("tables").find((entry) => entry.id === roll.table);
  if (table) draft.edit(table.file, (edit) => edit.set([...table.path, "clamp"], true));
  const [spot] = putItems(design, draft, "procedures", [[id, { title, ...procedure }]]);
  putItems(design, draft, "odds", [
    [oddsId, { title: `${title}: ${roll.kind === "chain" ? "average result" : "the odds"}`, ...odds }],
  ]);
  return { spot, sample };
}

const titles = { chain: "Attack", opposed: "Melee", lookup: "Test" };
const samples = { chain: "With ten attacks", opposed: "With no bonuses", lookup: "With no modifiers" };

function firstRolls(design: Design): { chain: Chain; opposed: Opposed; lookup: Lookup } {
  const test = (name: string, need: number, isSave = false): Test => ({ name, need, isSave, reroll: "none" });
  return {
    chain: {
      kind: "chain",
      die: "d6",
      tests: [test("Hit", 4), test("Wound", 4), test("Save", 5, true)],
      damage: "1",
      modifiers: "",
    },
    opposed: { kind: "opposed", attacker: "d6", defender: "d6", ties: "draw", margin: 0 },
    lookup: {
      ...lookupOn(design, design.namesOf("tables")[0]?.id ?? ""),
      modifiers: design.namesOf("modifiers")[0]?.id ?? "",
    },
  };
}

function RollDialog({ design, close }: { design: Design; close(): void }): VNode {
  const [kind, rolls, typed] = [useSignal<Roll["kind"]>("chain"), useSignal(firstRolls(design)), useSignal("")];
  const [roll, title] = [rolls.value[kind.value], typed.value.trim() || titles[kind.value]];
  const change = (more: Partial<Roll>): void =>
    void (rolls.value = { ...rolls.value, [kind.value]: { ...roll, ...more } });
  const { answer, fault } = useEngine(
    design.session,
    (engine) => {
      const draft = new Draft(design.files.peek());
      const { sample } = write(design, draft, roll, title);
      return engine.about({ ...design.session.snapshot.peek(), files: draft.files }).ask("odds", { steps: sample });
    },
    [roll],
  );
  const add = (): void =>
    batch(() => {
      close();
      design.change((draft) => (design.chosen.value = write(design, draft, roll, title).spot ?? design.chosen.peek()));
    });
  const isPossible = roll.kind !== "lookup" || roll.table !== "";
  return (
    <Dialog title="A common roll" isWide onClose={close}>
      <Switch
        label="Kind of roll"
        value={kind.value}
        options={[
          ["chain", "Hit, wound, save"],
          ["opposed", "Opposed roll"],
          ["lookup", "Roll on a table"],
        ]}
        onChange={(value) => (kind.value = value as Roll["kind"])}
      />
      <label class="field">
        <span>Its title</span>
        <input
          value={typed}
          placeholder={titles[kind.value]}
          onInput={(event) => (typed.value = event.currentTarget.value)}
        />
      </label>
      {roll.kind === "chain" && <ChainControls {...{ design, roll, change }} />}
      {roll.kind === "opposed" && <OpposedControls {...{ design, roll, change }} />}
      {roll.kind === "lookup" && <LookupControls {...{ design, roll, change }} />}
      {isPossible && (
        <div class="panel sample" role="status">
          <h3>
            {samples[kind.value]}
            {answer?.value?.mean && `, the average is ${answer.value.mean.text}`}
          </h3>
          {answer?.value ? (
            <Bars odds={answer.value} />
          ) : (
            <p>{fault ?? capitalised(answer?.findings[0]?.message ?? "working it out…")}</p>
          )}
        </div>
      )}
      <div class="buttons">
        <span class="help gap">It becomes a procedure and an odds table, which you can then change.</span>
        <button onClick={close}>Cancel</button>
        <button class="main" disabled={!isPossible} onClick={add}>
          Add the roll
        </button>
      </div>
    </Dialog>
  );
}

export const askForRoll = (design: Design): Promise<unknown> =>
  put((give) => <RollDialog design={design} close={() => give()} />);
