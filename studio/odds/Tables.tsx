import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { Chance, ChangedItem, Figure, Measure } from "../engine/protocol";
import { plain } from "../ui/words";
import { classOf } from "./Chart";
import { measures, type Row, type Series } from "./series";

const rowsAtFirst = 200;

interface Props {
  series: Series[];
  rows: Row[];
  measure: Measure;
  asFractions: boolean;
}

export const Swatch = (of: Pick<Series, "colour" | "isVariant">): VNode => <span class={`swatch ${classOf(of)}`} />;

/** One question shows every measure. Several show the chosen one, side by side. */
export function ChanceTable({ series, rows, measure, asFractions }: Props): VNode {
  const isWhole = useSignal(false);
  const [only] = series.length === 1 ? series : [];
  const columns = only
    ? (Object.keys(measures) as Measure[]).map((each) => ({ head: <>{measures[each]}</>, of: only, each }))
    : series.map((of) => ({
        head: (
          <>
            <Swatch {...of} />
            {of.name}
          </>
        ),
        of,
        each: measure,
      }));
  const text = (chance: Chance | undefined): string =>
    chance ? (asFractions && chance.fraction) || chance.percent : "–";
  return (
    <div class="table" tabindex={0} role="group" aria-label="Chances">
      <table>
        <thead>
          <tr>
            <th>{only ? "Result" : measures[measure]}</th>
            {columns.map(({ head }, i) => (
              <th key={i}>{head}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, isWhole.value ? undefined : rowsAtFirst).map((row) => (
            <tr key={row.label}>
              <th scope="row">{row.label}</th>
              {columns.map(({ of, each }, i) => (
                <td key={i}>{text(of.chance(row, each))}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > rowsAtFirst && !isWhole.value && (
        <button onClick={() => (isWhole.value = true)}>Show all {rows.length} results</button>
      )}
    </div>
  );
}

function figureText({ text, fraction }: Figure): string {
  return fraction.includes("/") ? `${text} (${fraction})` : text;
}

/** The chart's key, with each question's averages. */
export function Summary({ series }: { series: Series[] }): VNode {
  const facts = ({ odds }: Series): string[] => [
    ...(odds.mean ? [`Mean ${figureText(odds.mean)}`] : []),
    ...(odds.spread === null ? [] : [`Spread ${Number(odds.spread.toPrecision(3))}`]),
    ...Object.entries(odds.tallies).map(([name, mean]) => `${plain(name)}, on average, ${figureText(mean)}`),
    ...(odds.runs === null ? [] : [`Estimated from ${odds.runs.toLocaleString("en")} runs`]),
    ...(odds.explosions === null ? [] : [`A die explodes at most ${odds.explosions} times`]),
  ];
  return (
    <ul class="summary">
      {series.map((one) => (
        <li key={one.name}>
          <strong>
            <Swatch {...one} />
            {one.name}
          </strong>{" "}
          {facts(one).join(" · ")}
        </li>
      ))}
    </ul>
  );
}

export function Changes({ items }: { items: ChangedItem[] }): VNode {
  const table = ({ title, changes, is_example }: ChangedItem, i: number): VNode => (
    <div key={i} class="table" tabindex={0} role="group" aria-label={title}>
      <table>
        <thead>
          <tr>
            <th>{is_example ? `Example: ${title}` : title}</th>
            <th>As written</th>
            <th>House rule</th>
          </tr>
        </thead>
        <tbody>
          {changes.map(({ where, before, after }) => (
            <tr key={where}>
              <th scope="row">{where || "Result"}</th>
              <td>{before}</td>
              <td>{after}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
  return (
    <section>
      <h2>What else the house rule changes</h2>
      {items.length > 0 ? items.map(table) : <p class="help">None of the kit's odds tables or examples.</p>}
    </section>
  );
}
