import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Measure } from "../engine/protocol";
import { measures, type Row, type Series } from "./series";

const [height, left, right, top, bottom] = [280, 46, 12, 12, 30];
const narrowestBar = 6;
const mostBars = 400;
const mostDots = 20;
const pixelsALetter = 7;

interface Props {
  series: Series[];
  rows: Row[];
  measure: Measure;
}

/** Round numbers that span a range in about `wanted` steps. */
function ticksOf(low: number, high: number, wanted: number, least = 0): number[] {
  const rough = Math.max((high - low) / wanted, least, 1e-12);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((factor) => unit * factor >= rough) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.ceil(high / step - 1e-9) - first + 1 }, (_, i) =>
    Number(((first + i) * step).toPrecision(12)),
  );
}

/** Whole numbers that are close together get a place each, so that a gap in them shows. */
function withGaps(rows: Row[]): Row[] {
  const [first, last] = [rows[0]?.number ?? 0, rows.at(-1)?.number ?? 0];
  if (!rows.every(({ number }) => Number.isSafeInteger(number)) || last - first > 60) return rows;
  const at = (number: number): Row => rows.find((row) => row.number === number) ?? { label: String(number), number };
  return Array.from({ length: last - first + 1 }, (_, i) => at(first + i));
}

interface Plot extends Props {
  width: number;
  y(chance: number): number;
}

function Bars({ series, rows, measure, width, y }: Plot): VNode {
  const slot = (width - left - right) / rows.length;
  const bar = Math.min(64, (slot * 0.8) / series.length);
  const letters = Math.min(14, Math.max(...rows.map(({ label }) => label.length)));
  const every = Math.ceil(((letters + 1) * pixelsALetter) / slot);
  const room = Math.max(letters, Math.floor((slot * every) / pixelsALetter) - 1);
  const group = (row: Row, i: number): VNode => (
    <g key={row.label} transform={`translate(${left + slot * (i + 0.5)})`}>
      {series.map((one, k) => {
        const chance = one.chance(row, measure);
        return (
          chance &&
          chance.decimal > 0 && (
            <rect
              key={one.name}
              class={classOf(one)}
              x={(k - series.length / 2) * bar}
              width={Math.max(0.5, bar - 1)}
              y={y(chance.decimal)}
              height={y(0) - y(chance.decimal)}
            >
              <title>{`${one.name}: ${measures[measure].toLowerCase()} ${row.label}, ${chance.percent}`}</title>
            </rect>
          )
        );
      })}
      {i % every === 0 && (
        <text y={height - 10} text-anchor="middle">
          {row.label.length > room ? `${row.label.slice(0, room - 1)}…` : row.label}
        </text>
      )}
    </g>
  );
  return <g>{rows.map(group)}</g>;
}

function Lines({ series, rows, measure, width, y }: Plot): VNode {
  const [low, high] = [rows[0]?.number ?? 0, rows.at(-1)?.number ?? 1];
  const x = (number: number): number => left + 8 + ((number - low) / (high - low || 1)) * (width - left - right - 16);
  const pointsOf = ({ odds }: Series): [number, number][] =>
    odds.outcomes.map((outcome) => [x(outcome.number ?? 0), y(outcome[measure].decimal)]);
  const line = (one: Series): VNode => {
    const points = pointsOf(one);
    return (
      <g key={one.name} class={classOf(one)}>
        <polyline points={points.join(" ")} />
        {points.length <= mostDots && points.map(([cx, cy]) => <circle key={cx} cx={cx} cy={cy} r={3} />)}
      </g>
    );
  };
  const ticks = ticksOf(low, high, width / 80, rows.every(({ number }) => Number.isInteger(number)) ? 1 : 0).filter(
    (tick) => tick <= high,
  );
  return (
    <g>
      {series.map(line)}
      {ticks.map((tick) => (
        <text key={tick} x={x(tick)} y={height - 10} text-anchor="middle">
          {tick}
        </text>
      ))}
    </g>
  );
}

export const classOf = ({ colour, isVariant }: Pick<Series, "colour" | "isVariant">): string =>
  `series-${colour}${isVariant ? " variant" : ""}`;

export function Chart({ series, rows: given, measure }: Props): VNode {
  const [ref, measured] = [useRef<HTMLDivElement>(null), useSignal(600)];
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => (measured.value = entry?.contentRect.width || 600));
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  const [width, rows] = [measured.value, withGaps(given)];
  const highest = series
    .flatMap(({ odds }) => odds.outcomes)
    .reduce((most, outcome) => Math.max(most, outcome[measure].decimal), 0);
  const ticks = ticksOf(0, highest, 5);
  const y = (chance: number): number => top + (1 - chance / (ticks.at(-1) ?? 1)) * (height - top - bottom);
  const isLines =
    rows.every(({ number }) => Number.isFinite(number)) &&
    rows.length * series.length * narrowestBar > (width - left - right) * 0.8;
  const plot = { series, rows, measure, width, y };
  if (!isLines && rows.length > mostBars)
    return (
      <div class="chart help" ref={ref}>
        There are too many results to chart. They are all in the table.
      </div>
    );
  return (
    <div class="chart" ref={ref}>
      <svg
        width={width}
        height={height}
        role="img"
        aria-label={`A chart of the chance of ${measures[measure].toLowerCase()} each result. The table has the same figures.`}
      >
        {ticks.map((tick) => (
          <g key={tick}>
            <line x1={left} x2={width - right} y1={y(tick)} y2={y(tick)} class={tick === 0 ? "axis" : ""} />
            <text x={left - 6} y={y(tick) + 4} text-anchor="end">
              {Number((tick * 100).toPrecision(6))}%
            </text>
          </g>
        ))}
        {isLines ? <Lines {...plot} /> : <Bars {...plot} />}
      </svg>
    </div>
  );
}
