// What lies over the engine's picture of a map: the selection, its handles, and whatever is being drawn.
import type { VNode } from "preact";
import type { Point } from "../../engine/protocol";
import type { Feature } from "./features";
import { bearing, distance, minus, plus, turned } from "./geometry";
import type { Mapping, Stroke } from "./mapping";

const listed = (points: Point[]): string => points.map((point) => point.join()).join(" ");

/** Where a drag would leave each point of the selection. */
function dragged(feature: Feature, stroke: Stroke | undefined): (point: Point) => Point {
  const [from, to, { middle, reach }] = [stroke?.points[0], stroke?.points.at(-1), feature];
  if (!from || !to || !stroke?.isDragged) return (point) => point;
  const [by, facing] = [feature.shift(from, to), feature.drawn?.facing ?? 0];
  const own = (point: Point): Point => minus(turned(point, middle, -facing), middle);
  if (stroke.carries) return (point) => plus(point, by);
  if (stroke.handle?.does === "turn")
    return (point) => turned(point, middle, bearing(middle, to) - bearing(middle, from));
  if (stroke.handle?.does !== "size" || !reach) return (point) => point;
  const [across, down] = [own(to)[0] / reach[0], -own(to)[1] / reach[1]];
  return (point) => turned(plus(middle, [own(point)[0] * across, own(point)[1] * down]), middle, facing);
}

function Selection({ mapping, feature }: { mapping: Mapping; feature: Feature }): VNode | null {
  const [stroke, { outlines, line }, { near }] = [
    mapping.tool.value === "select" ? mapping.stroke.value : undefined,
    feature.shapes,
    mapping,
  ];
  const [moved, to, held] = [dragged(feature, stroke), stroke?.points.at(-1), stroke?.handle];
  const [x, y] = moved(feature.middle);
  const corners =
    to && held?.does.endsWith("corner")
      ? feature.corners.toSpliced(held.index, held.does === "corner" ? 1 : 0, to)
      : [];
  if (!feature.drawn) return null;
  return (
    <g class="selection">
      {outlines.map((outline, i) => (
        <polygon key={i} points={listed(outline.map(moved))} />
      ))}
      <polyline points={listed(line.map(moved))} />
      {outlines.length === 0 && line.length === 0 && <circle cx={x} cy={y} r={1.7 * near} />}
      <polyline class="trace" points={listed(feature.isClosed ? [...corners, ...corners.slice(0, 1)] : corners)} />
      {mapping.handles.map(({ does, at, index }) => {
        const [cx, cy] = to && held?.does === does && held.index === index ? to : moved(at);
        const isActive = does === "corner" && index === mapping.corner.value;
        return (
          <circle
            key={`${does} ${index}`}
            class={`handle ${does.replace(" ", "-")} ${isActive ? "active" : ""}`}
            cx={cx}
            cy={cy}
            r={near * (does === "new corner" ? 0.35 : 0.55)}
          />
        );
      })}
    </g>
  );
}

function Drawing({ mapping }: { mapping: Mapping }): VNode {
  const [tool, stroke, cursor, { cells }] = [
    mapping.tool.value,
    mapping.stroke.value?.points ?? [],
    mapping.cursor.value,
    mapping.terrain,
  ];
  const [pending, from, to] = [mapping.pending.value, stroke[0], stroke.at(-1)];
  const isOpen = tool === "measure" ? pending.length === 1 : pending.length > 0;
  const line =
    tool === "measure" && from && to && stroke.length > 1
      ? [from, to]
      : [...pending, ...(stroke.length > 0 ? stroke : isOpen && cursor ? [cursor] : [])];
  const box: Point[] =
    tool === "place" && !mapping.isRoute && from && to ? [from, [from[0], to[1]], to, [to[0], from[1]]] : [];
  const lit = tool === "cells" ? mapping.crossed(stroke.length > 0 ? stroke : cursor ? [cursor] : []) : [];
  const side =
    tool === "sides" &&
    cursor &&
    cells
      ?.nearestSide(cursor)
      .split("/")
      .map((cell) => cells.cornersOf(cell));
  const edge = side
    ? side[0]?.filter((corner) => side[1]?.some((other) => distance(corner, other) < mapping.terrain.step / 100 + 1e-3))
    : [];
  return (
    <g>
      {lit.map((cell) => (
        <polygon key={cell} class="wash" points={listed(cells?.cornersOf(cell) ?? [])} />
      ))}
      <polygon class="wash" points={listed(box)} />
      <polyline class="edge" points={listed(edge ?? [])} />
      {(tool === "measure" || (tool !== "select" && mapping.isRoute)) && (
        <polyline class="trace" points={listed(line)} />
      )}
      {pending.map(([cx, cy], i) => (
        <circle key={i} class="handle" cx={cx} cy={cy} r={0.4 * mapping.near} />
      ))}
      {cursor && (
        <path
          class="crosshair"
          d={`M${cursor[0] - mapping.near},${cursor[1]}h${2 * mapping.near}M${cursor[0]},${cursor[1] - mapping.near}v${2 * mapping.near}`}
        />
      )}
    </g>
  );
}

export function Overlay({ mapping }: { mapping: Mapping }): VNode {
  const [{ width, height }, feature] = [mapping.terrain.ground, mapping.selected];
  return (
    <svg viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
      <g transform={`matrix(1 0 0 -1 0 ${height})`}>
        {feature && <Selection mapping={mapping} feature={feature} />}
        <Drawing mapping={mapping} />
      </g>
    </svg>
  );
}

/** Where the pointer is, or how far it has gone. */
export function Readout({ mapping }: { mapping: Mapping }): VNode {
  const { cells, ground, step } = mapping.terrain;
  const [stroke, pending, cursor] = [mapping.stroke.value, mapping.pending.value, mapping.cursor.value];
  const text = (length: number): string =>
    `${Number(length.toFixed(Math.max(0, Math.ceil(-Math.log10(step / 5)))))}${ground.sign}`;
  const isMeasuring = mapping.tool.value === "measure";
  const [from, to] =
    stroke?.isDragged && (isMeasuring || stroke.carries)
      ? [stroke.points[0], stroke.points.at(-1)]
      : isMeasuring
        ? [pending[0], pending[1] ?? cursor]
        : [];
  const steps = from && to && cells?.areHexes ? cells.stepsBetween(cells.nearest(from), cells.nearest(to)) : undefined;
  const place =
    cursor && (cells?.areHexes ? `Hex ${cells.nearest(cursor)}` : `${text(cursor[0])} east, ${text(cursor[1])} north`);
  return (
    <output class="readout" aria-label="Place or distance">
      {from && to
        ? `Distance: ${steps === undefined ? "" : `${steps} ${steps === 1 ? "hex" : "hexes"}, `}${text(distance(from, to))}`
        : place}
    </output>
  );
}
