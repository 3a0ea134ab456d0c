import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { engines, type Snapshot } from "../engine/engine";
import type { Item, Result, Roll, RollEvent, Value } from "../engine/protocol";
import type { Session } from "../session";
import { attempt, notify } from "../ui/notices";
import { plain } from "../ui/words";
import { Findings } from "../views/Findings";

const mostEvents = 200;
const mostDice = 120;
// Each pip's place in a grid of three by three.
const pips = ["", "4", "26", "246", "0268", "02468", "023568"];

function textOf(value: Value | undefined): string {
  if (value === null || value === undefined) return "nothing";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return value.map(textOf).join(", ") || "none";
  if (typeof value !== "object") return String(value);
  return Object.entries(value)
    .map(([name, field]) => `${name.replaceAll("_", " ")} ${textOf(field)}`)
    .join(", ");
}

function Die({ face, hasPips }: { face: Value; hasPips: boolean }): VNode {
  const places = hasPips && typeof face === "number" ? pips[face] : undefined;
  if (!places) return <span class="die">{textOf(face)}</span>;
  return (
    <svg class="die" viewBox="0 0 24 24" role="img" aria-label={textOf(face)}>
      {Array.from(places, Number).map((place) => (
        <circle key={place} cx={6 + 6 * (place % 3)} cy={6 + 6 * Math.floor(place / 3)} r={2.2} />
      ))}
    </svg>
  );
}

function Step({ event, items }: { event: RollEvent; items: Item[] }): VNode {
  const { kind, name, inputs, result, row, column } = event;
  const title = items.find((item) => item.id === name && (item.callable || kind === "cards"))?.title ?? plain(name);
  if (kind === "dice") {
    const hasPips = /d66?(?!\d)/i.test(name);
    const dice = inputs.slice(0, mostDice).map((face, i) => <Die key={i} face={face} hasPips={hasPips} />);
    return (
      <>
        {name} {dice}
        {inputs.length > mostDice && " …"}
        {(inputs.length > 1 || inputs[0] !== result) && (
          <>
            {" "}
            makes <b>{textOf(result)}</b>
          </>
        )}
      </>
    );
  }
  if (kind === "again") return <>That is not allowed, so roll again</>;
  const lead = {
    chance: `A chance of ${textOf(inputs[0])}${inputs.length > 1 ? `, rolling ${textOf(inputs[1])}` : ""}`,
    pick: "Picked",
    cards: `Drawn from ${title || "the list"}`,
    table: `${title}, row ${row ?? ""}${column ? `, column ${column}` : ""}`,
    modifiers: `${title}, on ${textOf(inputs[0])} with ${textOf(inputs[1])}`,
    call: inputs.length > 0 ? `${title} (${textOf(inputs)})` : title,
    named: plain(name),
    tally: `Added to ${name}`,
  }[kind];
  return (
    <>
      {lead}: <b>{textOf(result)}</b>
    </>
  );
}

interface Props {
  steps: string;
  snapshot: Snapshot;
  session: Session | undefined;
  onMoreWork(factor: number): void;
}

export function Rolling({ steps, snapshot, session, onMoreWork }: Props): VNode {
  const [rolled, thrown] = [useSignal<(Result<Roll> & { seed: number }) | null>(null), useSignal("")];
  useEffect(() => void (rolled.value = null), [steps]);
  const roll = async (): Promise<void> => {
    const faces = thrown.value
      .split(/[\s,;]+/)
      .filter(Boolean)
      .map(Number);
    if (!faces.every(Number.isSafeInteger))
      return notify("Give the faces of your dice as whole numbers, such as 4 2 6.");
    const seed = crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
    rolled.value = { ...(await engines.jobs.about(snapshot).ask("roll", { steps, seed, thrown: faces })), seed };
  };
  const [result, items] = [rolled.value?.value, session?.outline.value?.items ?? []];
  return (
    <div class="rolling">
      <div class="fields">
        <button disabled={steps.trim() === ""} onClick={() => attempt(roll())}>
          Roll it
        </button>
        <input
          aria-label="Dice that you threw, if any"
          placeholder="Your own dice, if any: 4 2 6"
          value={thrown}
          onInput={(event) => (thrown.value = event.currentTarget.value)}
        />
      </div>
      <div role="status">
        <Findings findings={rolled.value?.findings ?? []} session={session} onMoreWork={onMoreWork} />
        {result && (
          <div class="roll">
            <p class="result">
              {textOf(result.value)}
              {Object.keys(result.tallies).length > 0 && ` (${textOf(result.tallies)})`}
            </p>
            <ol>
              {result.trace.slice(0, mostEvents).map((event, i) => (
                <li key={i} style={{ marginInlineStart: `${Math.min(event.depth, 6)}em` }}>
                  <Step event={event} items={items} />
                </li>
              ))}
              {result.trace.length > mostEvents && <li>And {result.trace.length - mostEvents} more steps.</li>}
            </ol>
            <p class="help">Seed {rolled.value?.seed}</p>
          </div>
        )}
      </div>
    </div>
  );
}
