// Plane geometry for pointing at a map. Where things are comes from the engine.
import type { MapGrid, Point } from "../../engine/protocol";

export const plus = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1]];
export const minus = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1]];
export const times = ([x, y]: Point, by: number): Point => [x * by, y * by];
export const midway = (a: Point, b: Point): Point => times(plus(a, b), 0.5);
export const distance = (a: Point, b: Point): number => Math.hypot(...minus(a, b));
/** In degrees clockwise from the top. */
export const bearing = (from: Point, to: Point): number => (Math.atan2(...minus(to, from)) * 180) / Math.PI;

export function turned(point: Point, about: Point, degrees: number): Point {
  const [[x, y], angle] = [minus(point, about), (degrees * Math.PI) / 180];
  return plus(about, [x * Math.cos(angle) + y * Math.sin(angle), y * Math.cos(angle) - x * Math.sin(angle)]);
}

export function boundsOf(points: Point[]): [low: Point, high: Point] {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return [
    [Math.min(...xs), Math.min(...ys)],
    [Math.max(...xs), Math.max(...ys)],
  ];
}

function distanceToSegment(point: Point, a: Point, b: Point): number {
  const [along, from] = [minus(b, a), minus(point, a)];
  const share = (along[0] * from[0] + along[1] * from[1]) / (along[0] ** 2 + along[1] ** 2 || 1);
  return distance(point, plus(a, times(along, Math.max(0, Math.min(1, share)))));
}

export const distanceToLine = (point: Point, line: Point[]): number =>
  Math.min(...line.map((end, i) => distanceToSegment(point, line[i - 1] ?? end, end)));

export function encloses(outline: Point[], [x, y]: Point): boolean {
  const crossings = outline.filter(([ax, ay], i) => {
    const [bx, by] = outline.at(i - 1) ?? [ax, ay];
    return ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay);
  });
  return crossings.length % 2 === 1;
}

/** Douglas and Peucker's way: keeps only the points that a line would miss by more than the tolerance. */
export function simplified(line: Point[], tolerance: number): Point[] {
  const [first, last] = [line[0], line.at(-1)];
  if (!first || !last || line.length < 3) return line;
  const misses = line.map((point) => distanceToSegment(point, first, last));
  const worst = misses.indexOf(Math.max(...misses));
  if ((misses[worst] ?? 0) <= tolerance) return [first, last];
  return [...simplified(line.slice(0, worst + 1), tolerance), ...simplified(line.slice(worst), tolerance).slice(1)];
}

/** A map's squares or hexes, by name and by place. */
export class Cells {
  private readonly indexes: Map<string, number>;

  constructor(readonly grid: MapGrid) {
    this.indexes = new Map(grid.cells.map(({ name }, i) => [name, i]));
  }

  get areHexes(): boolean {
    return this.grid.corners.length === 6;
  }

  /** Of a cell, or of a hexside such as "0101/0102". */
  placeOf(name: string): Point | undefined {
    const [a, b = a] = name.split("/").map((part) => this.grid.cells[this.indexOf(part)]?.at);
    return a && b && midway(a, b);
  }

  cornersOf(name: string): Point[] {
    const centre = this.placeOf(name);
    return centre ? this.grid.corners.map((corner) => plus(centre, corner)) : [];
  }

  nearest(point: Point, except = ""): string {
    let [best, least] = ["", Infinity];
    for (const { name, at } of this.grid.cells) {
      const away = name === except ? Infinity : distance(at, point);
      if (away < least) [best, least] = [name, away];
    }
    return best;
  }

  nearestSide(point: Point): string {
    const cell = this.nearest(point);
    return [cell, this.nearest(point, cell)].sort().join("/");
  }

  /** The cells of a block such as "0101-0503", or the one cell. */
  within(block: string): string[] {
    const { rows, cells } = this.grid;
    const [a = -1, b = a] = block.split(/[-–]/).map((part) => this.indexOf(part));
    if (a < 0 || b < 0 || a === b) return [cells[a]?.name ?? block];
    const isBetween = (value: number, one: number, other: number): boolean => (value - one) * (value - other) <= 0;
    const column = (index: number): number => Math.floor(index / rows);
    return cells
      .filter((_, i) => isBetween(i % rows, a % rows, b % rows) && isBetween(column(i), column(a), column(b)))
      .map(({ name }) => name);
  }

  /** How many cells apart two are, going by neighbours. */
  stepsBetween(from: string, to: string): number {
    const goal = this.placeOf(to) ?? [0, 0];
    let steps = 0;
    for (let at = from; at !== to && steps < this.grid.cells.length; steps++) {
      const here = this.placeOf(at) ?? goal;
      const next = plus(here, times(minus(goal, here), this.grid.size / distance(goal, here)));
      at = this.nearest(next, at);
    }
    return steps;
  }

  private indexOf(name: string): number {
    return this.indexes.get(name.trim().toUpperCase()) ?? this.indexes.get(name.trim().padStart(4, "0")) ?? -1;
  }
}
