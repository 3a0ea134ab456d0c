// A map's features as they are written, joined to where the engine drew them, and the edits that change their places.
import { itemsOf, type Node, textOf } from "../../edit/toml";
import type { TomlEdit } from "../../edit/tomlEdit";
import type { Fields, Value } from "../../edit/values";
import type { Ground, MapFeature, Motif, Point } from "../../engine/protocol";
import type { Files } from "../../kit/files";
import { plain } from "../../ui/words";
import { spotOf } from "../design";
import type { Slot } from "../slot";
import { boundsOf, Cells, distance, distanceToLine, encloses, midway, minus, plus, times, turned } from "./geometry";

const placings = ["at", "points", "cells", "via", "hexsides"] as const;
export type Placing = (typeof placings)[number];

/** The ground, and how a place on it is written. */
export class Terrain {
  readonly cells?: Cells;
  /** What places are rounded to: half an inch, on a table. */
  readonly step: number;
  private readonly drawn = new Map<number, MapFeature>();

  constructor(
    readonly ground: Ground,
    files: Files,
  ) {
    this.cells = ground.grid ? new Cells(ground.grid) : undefined;
    this.step = 5 * 10 ** Math.floor(Math.log10(ground.width / 100));
    for (const feature of ground.features) {
      const path = feature.place ? spotOf(files, feature.place).path : [];
      if (path[2] === "features" && typeof path[3] === "number") this.drawn.set(path[3], feature);
    }
  }

  /** From the lowest layer up. */
  get shown(): number[] {
    return [...this.drawn.keys()];
  }

  drawnAt(index: number): MapFeature | undefined {
    return this.drawn.get(index);
  }

  round(value: number): number {
    return Number((Math.round(value / this.step) * this.step).toPrecision(10));
  }

  rounded([x, y]: Point): Point {
    return [this.round(x), this.round(y)];
  }

  /** On hexes, a thing stands in one. */
  written(point: Point): Value {
    return this.cells?.areHexes ? this.cells.nearest(point) : this.rounded(point);
  }

  pointOf(node: Node): Point | undefined {
    const [x, y] = node.kind === "list" ? node.items.map((item) => Number(textOf(item))) : [];
    return node.kind === "scalar"
      ? this.cells?.placeOf(node.text)
      : Number.isFinite(x) && Number.isFinite(y)
        ? ([x, y] as Point)
        : undefined;
  }

  /** A place, written in the same way as the one that it replaces. */
  rewritten(old: Node, point: Point): Value {
    if (old.kind !== "scalar") return this.rounded(point);
    if (!this.cells?.placeOf(old.text)) return this.written(point);
    return old.text.includes("/") ? this.cells.nearestSide(point) : this.cells.nearest(point);
  }
}

export class Feature {
  readonly drawn?: MapFeature;
  readonly placing: Placing;
  readonly motif?: Motif;

  constructor(
    readonly slot: Slot,
    readonly index: number,
    private readonly terrain: Terrain,
  ) {
    this.drawn = terrain.drawnAt(index);
    this.placing = placings.find((key) => slot.at(key).node) ?? "at";
    this.motif = slot.design.reference.motifs.find(({ name }) => name === this.drawn?.motif);
  }

  get name(): string {
    const [label, type, unit] = ["label", "type", "unit"].map((key) => this.slot.at(key).text);
    const title = this.slot.design.namesOf("units", "sides").find(({ id }) => id === unit)?.title;
    return label || title || plain(unit || type || this.slot.at("piece").text || "feature");
  }

  get places(): Slot {
    return this.slot.at(this.placing);
  }

  /** The points of its outline or its route, each of which can be moved. */
  get corners(): Point[] {
    const hasCorners = this.placing !== "at" && (this.placing !== "cells" || this.motif?.shape === "line");
    return hasCorners
      ? itemsOf(this.places.node).flatMap((node) => [this.terrain.pointOf(node)].filter((point) => !!point))
      : [];
  }

  get isClosed(): boolean {
    return (
      this.placing === "points" &&
      this.corners.length > 2 &&
      this.motif?.shape !== "line" &&
      this.drawn?.motif !== "entry"
    );
  }

  /** Outlines, or else a line, or else nothing for a marker. */
  get shapes(): { outlines: Point[][]; line: Point[] } {
    const { cells = [], shape = [], points = [] } = this.drawn ?? {};
    if (this.placing === "hexsides") return { outlines: [], line: points };
    if (this.motif?.shape === "line") return { outlines: [], line: shape };
    if (cells.length > 0) return { outlines: cells.map((cell) => this.terrain.cells?.cornersOf(cell) ?? []), line: [] };
    if (shape.length > 0 || points.length < 2) return { outlines: shape.length > 0 ? [shape] : [], line: [] };
    if (this.motif?.shape !== "area") return { outlines: [], line: points };
    const [[west, south], [east, north]] = boundsOf(points);
    return {
      outlines: [
        points.length > 2
          ? points
          : [
              [west, south],
              [east, south],
              [east, north],
              [west, north],
            ],
      ],
      line: [],
    };
  }

  get middle(): Point {
    const own = this.drawn?.points.length ? this.drawn.points : this.shapes.outlines.flat().concat(this.shapes.line);
    return own.length > 0 ? midway(...boundsOf(own)) : [0, 0];
  }

  /** Half its width and depth, if it stands at a place and has a size. */
  get reach(): Point | undefined {
    const outline = this.placing === "at" ? this.shapes.outlines[0] : undefined;
    if (!outline) return undefined;
    const [low, high] = boundsOf(outline.map((point) => turned(point, this.middle, -(this.drawn?.facing ?? 0))));
    const [width, depth] = ["width", "depth"].map((key) => Number(this.slot.at(key).text));
    return times([width || high[0] - low[0], depth || high[1] - low[1]], 0.5);
  }

  get canTurn(): boolean {
    return this.placing === "at" || this.placing === "points";
  }

  isUnder(point: Point, near: number): boolean {
    const { outlines, line } = this.shapes;
    if (outlines.length > 0)
      return outlines.some((outline) => encloses(outline, point)) || distance(this.middle, point) < near;
    return line.length > 0
      ? distanceToLine(point, line) < near
      : !!this.drawn && distance(this.middle, point) < 1.6 * near;
  }

  /** On a grid, by whole cells, so that what it fills keeps its shape. */
  shift(from: Point, to: Point): Point {
    const { cells } = this.terrain;
    const isInCells = itemsOf(this.places.node).some(
      (node) => node.kind === "scalar" && node.quote && cells?.placeOf(cells.within(node.text)[0] ?? ""),
    );
    const centre = (point: Point): Point => (isInCells && cells?.placeOf(cells.nearest(point))) || point;
    return minus(centre(to), centre(from));
  }

  move(by: Point): void {
    this.slot.edit((edit) => this.carry(edit, (point) => plus(point, by)), `move ${this.slot.key}`);
  }

  turn(degrees: number): void {
    const facing = ((Math.round((this.drawn?.facing ?? 0) + degrees) % 360) + 360) % 360 || undefined;
    if (this.placing === "at") this.slot.at("facing").set(facing);
    else if (this.canTurn) this.slot.edit((edit) => this.carry(edit, (point) => turned(point, this.middle, degrees)));
  }

  resize([across, down]: Point): void {
    const size = (half: number): number => Math.max(this.terrain.step, this.terrain.round(2 * Math.abs(half)));
    this.slot.edit((edit) =>
      edit.set([...this.slot.path, "width"], size(across)).set([...this.slot.path, "depth"], size(down)),
    );
  }

  scale(by: number): void {
    const { reach, middle } = this;
    const grown = (half: number): number =>
      half + Math.sign(by - 1) * Math.max(this.terrain.step / 2, Math.abs(by - 1) * half);
    if (reach) this.resize([grown(reach[0]), grown(reach[1])]);
    else if (this.placing === "points")
      this.slot.edit((edit) => this.carry(edit, (point) => plus(middle, times(minus(point, middle), by))));
  }

  /** From a place and a size to an outline, whose points can be moved. */
  unfold(): void {
    const outline = this.shapes.outlines[0] ?? [];
    const count = Math.min(outline.length, 8);
    const points = Array.from({ length: count }, (_, i) =>
      this.terrain.rounded(outline[Math.floor((i * outline.length) / count)] ?? [0, 0]),
    );
    const fields: Fields = { at: undefined, width: undefined, depth: undefined, facing: undefined, points };
    this.slot.edit((edit) =>
      Object.entries(fields).forEach(([key, value]) => edit.set([...this.slot.path, key], value)),
    );
  }

  /** With `isNew`, it goes before the corner that has that index. */
  setCorner(index: number, point: Point, isNew = false): void {
    const like = itemsOf(this.places.node)[isNew ? 0 : index];
    if (!like) return;
    const value = this.terrain.rewritten(like, point);
    this.slot.edit(
      (edit) => (isNew ? edit.insert(this.places.path, index, [value]) : edit.set([...this.places.path, index], value)),
      `move ${this.slot.key}`,
    );
  }

  /** Gives whether it had one to spare. */
  removeCorner(index: number): boolean {
    const hasSpare = this.corners.length > (this.isClosed ? 3 : 2);
    if (hasSpare) this.places.at(index).set(undefined);
    return hasSpare;
  }

  private carry(edit: TomlEdit, to: (point: Point) => Point): void {
    const { terrain, places } = this;
    const node = places.node;
    if (!node) return;
    if (this.placing === "at")
      return void edit.set(places.path, terrain.rewritten(node, to(terrain.pointOf(node) ?? this.middle)));
    const values = itemsOf(node).flatMap((item): Value[] => {
      const point = terrain.pointOf(item);
      if (point) return [terrain.rewritten(item, to(point))];
      return (
        terrain.cells
          ?.within(textOf(item))
          .map((name) => terrain.cells?.nearest(to(terrain.cells.placeOf(name) ?? [0, 0])) ?? name) ?? []
      );
    });
    edit.set(places.path, this.placing === "cells" ? [...new Set(values)] : values);
  }
}
