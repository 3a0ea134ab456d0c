// A procedure's chance or mean for every pair of two controls' values, such as each unit against each other.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { engines, type Snapshot } from "../engine/engine";
import type { Finding, Solution } from "../engine/protocol";
import type { Session } from "../session";
import { Select, Working } from "../ui/controls";
import { attempt } from "../ui/notices";
import { Findings } from "../views/Findings";
import { runs, type Control } from "./Solving";

/** Of the accent, in percent: black figures can still be read on it. */
const darkest = 45;

interface Row {
  label: string;
  cells: Solution["tried"];
}

function Grid({ down, across, rows }: { down: Control; across: Control; rows: Row[] }): VNode {
  const figures = rows.flatMap(({ cells }) => cells.map(({ figure }) => figure));
  const [least, most] = [Math.min(0, ...figures), Math.max(...figures)];
  const shade = (figure: number): number => (most > least ? (darkest * (figure - least)) / (most - least) : 0);
  return (
    <div class="table heat" tabindex={0} role="group" aria-label="Heat map">
      <table>
        <thead>
          <tr>
            <th>
              {down.label} ↓ {across.label} →
            </th>
            {across.options.map(({ label, steps }) => (
              <th key={steps}>{label}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ label, cells }, i) => (
            <tr key={i}>
              <th scope="row">{label}</th>
              {cells.map(({ text, figure }, j) => (
                <td key={j} style={{ background: `color-mix(in srgb, var(--accent) ${shade(figure)}%, transparent)` }}>
                  {text}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface Props {
  controls: Control[];
  snapshot: Snapshot;
  session: Session | undefined;
  isEstimated: boolean;
  onMoreWork(factor: number): void;
  onEstimate(): void;
}

export function HeatMap({ controls, snapshot, session, isEstimated, ...remedies }: Props): VNode | null {
  const [downName, acrossName, isWorking] = [useSignal(""), useSignal(""), useSignal(false)];
  const [rows, findings] = [useSignal<Row[]>([]), useSignal<Finding[]>([])];
  const axes = controls.filter(({ options }) => options.length > 0);
  const down = axes.find(({ name }) => name === downName.value) ?? axes[0];
  const others = axes.filter((axis) => axis !== down);
  const across = others.find(({ name }) => name === acrossName.value) ?? others[0];
  // Rows that arrive for an earlier question are dropped.
  const turn = useRef(0);
  const clear = (): number => {
    [rows.value, findings.value, isWorking.value] = [[], [], false];
    return ++turn.current;
  };
  useEffect(() => void clear(), [down?.asked, down?.name, across?.name, snapshot, isEstimated]);
  if (!down || !across) return null;

  // Solving for one control gives a whole row.
  const fill = async (own: number): Promise<void> => {
    for (const { label, steps } of down.options) {
      const result = await engines.jobs.about(snapshot).ask("solve", {
        steps: across.stepsWith(down.name, steps),
        values: `${across.name} in ${across.values ?? ""}`,
        target: "0",
        runs: isEstimated ? runs : undefined,
      });
      if (own !== turn.current) return;
      findings.value = result.findings;
      if (!result.value) return;
      rows.value = [...rows.value, { label, cells: result.value.tried }];
    }
  };
  const start = (): void => {
    const own = clear();
    isWorking.value = true;
    attempt(fill(own).finally(() => (isWorking.value &&= own !== turn.current)));
  };
  const choice = (label: string, axis: Control, among: Control[], chosen: typeof downName): VNode => (
    <Select
      label={label}
      value={axis.name}
      options={among.map((control) => [control.name, control.label])}
      onChange={(name) => (chosen.value = name)}
    />
  );
  return (
    <section aria-label="Every pair">
      <h2>Every pair</h2>
      <div class="fields">
        {choice("Rows", down, axes, downName)}
        {choice("Columns", across, others, acrossName)}
        <button onClick={start}>Draw a heat map</button>
      </div>
      {isWorking.value && <Working engine={engines.jobs} onStop={() => engines.jobs.stop()} />}
      <Findings findings={findings.value} session={session} {...remedies} />
      {rows.value.length > 0 && <Grid down={down} across={across} rows={rows.value} />}
    </section>
  );
}
