// Finds the setting of a control, or of one of the kit's constants, that comes nearest a chance or a mean.
import { useSignal, type Signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { engines, type Snapshot } from "../engine/engine";
import type { Input, Result, Solution } from "../engine/protocol";
import type { Session } from "../session";
import { Select } from "../ui/controls";
import { attempt } from "../ui/notices";
import { plain } from "../ui/words";
import { Findings } from "../views/Findings";

const neighbours = 3;
export const runs = 10_000;

/** Something to solve for. */
export interface Unknown {
  label: string;
  name: string;
  /** A list, as steps. Without one the user gives it. */
  values?: string;
  /** The question as it stands, and with the name in the control's place. */
  asked: string;
  steps: string;
}

/** One of a procedure's inputs. */
export interface Control extends Unknown {
  options: Input["values"];
  /** Its `steps`, with another control set to a value. */
  stepsWith(name: string, value: string): string;
}

function Trials({ label, solution }: { label: string; solution: Solution }): VNode {
  const first = Math.max(0, solution.best - neighbours);
  return (
    <div class="table" tabindex={0} role="group" aria-label="Values tried">
      <table>
        <thead>
          <tr>
            <th>{label}</th>
            <th>{solution.is_chance ? "Chance" : "Mean"}</th>
          </tr>
        </thead>
        <tbody>
          {solution.tried.slice(first, solution.best + neighbours + 1).map((trial, i) => (
            <tr key={i}>
              <th scope="row">{trial.label}</th>
              <td>{first + i === solution.best ? <b>Nearest: {trial.text}</b> : trial.text}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function TextField({ label, text }: { label: string; text: Signal<string> }): VNode {
  return (
    <label class="field">
      <span>{label}</span>
      <input value={text} onInput={(event) => (text.value = event.currentTarget.value)} />
    </label>
  );
}

interface Props {
  steps: string;
  controls: Unknown[];
  snapshot: Snapshot;
  session: Session | undefined;
  isEstimated: boolean;
  onMoreWork(factor: number): void;
  onEstimate(): void;
}

export function Solving({ steps, controls, snapshot, session, isEstimated, ...remedies }: Props): VNode | null {
  const [chosen, range, target] = [useSignal(""), useSignal("1..10"), useSignal("50%")];
  const solved = useSignal<Result<Solution> | null>(null);
  useEffect(() => void (solved.value = null), [steps, snapshot, chosen.value, range.value, target.value]);
  const constants = (session?.outline.value?.items ?? [])
    .filter(({ section }) => section === "constants")
    .map(({ id }): Unknown => ({ label: plain(id), name: id, asked: steps, steps }));
  const unknowns = [...controls, ...constants];
  const unknown = unknowns.find(({ name }) => name === chosen.value) ?? unknowns[0];
  if (!unknown) return null;
  const solve = async (): Promise<void> => {
    solved.value = await engines.jobs.about(snapshot).ask("solve", {
      steps: unknown.steps,
      values: `${unknown.name} in ${unknown.values ?? range.value}`,
      target: target.value,
      runs: isEstimated ? runs : undefined,
    });
  };
  return (
    <details>
      <summary>Find the number that balances it</summary>
      <div class="procedure">
        <Select
          label="Solve for"
          value={unknown.name}
          options={unknowns.map(({ name, label }) => [name, label])}
          onChange={(name) => (chosen.value = name)}
        />
        {unknown.values === undefined && <TextField label="Values to try" text={range} />}
        <TextField label="Chance or mean wanted" text={target} />
        <button class="solve" onClick={() => attempt(solve())}>
          Solve
        </button>
      </div>
      <div role="status">
        <Findings findings={solved.value?.findings ?? []} session={session} {...remedies} />
        {solved.value?.value && <Trials label={unknown.label} solution={solved.value.value} />}
      </div>
    </details>
  );
}
