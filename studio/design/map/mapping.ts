// The map editor's tools. A pointer and the keyboard's crosshair both work by press, drag and release.
import { batch, signal } from "@preact/signals";
import { childOf, textOf } from "../../edit/toml";
import { copied } from "../../edit/tomlMoves";
import type { Fields, Value } from "../../edit/values";
import type { Motif, Point } from "../../engine/protocol";
import type { Slot } from "../slot";
import { Feature, type Terrain } from "./features";
import { bearing, distance, midway, minus, plus, simplified, times, turned } from "./geometry";

export type Tool = "select" | "place" | "draw" | "cells" | "sides" | "measure";

export interface Handle {
  does: "corner" | "new corner" | "size" | "turn";
  at: Point;
  index: number;
}

export interface Stroke {
  points: Point[];
  isDragged: boolean;
  handle?: Handle;
  /** Whether it began on what is selected. */
  carries?: boolean;
}

export class Mapping {
  readonly tool = signal<Tool>("select");
  /** A feature's type, or "unit:" and an id, or "piece:" and a title. */
  readonly kind = signal("woods");
  readonly index = signal(-1);
  readonly corner = signal(-1);
  /** The points so far of a line that is made click by click, or of a measurement. */
  readonly pending = signal<Point[]>([]);
  readonly stroke = signal<Stroke | undefined>(undefined);
  readonly cursor = signal<Point | undefined>(undefined);
  /** How near counts as pointing at something, in the map's units. */
  near = 1;
  /** Who is to see what is added, if not everyone. */
  audience?: string;

  /** There is one for each picture of the map, which takes over the tool and the selection from the one before. */
  constructor(
    readonly list: Slot,
    readonly terrain: Terrain,
    earlier?: Mapping,
  ) {
    Object.assign(this, earlier, { list, terrain });
  }

  get features(): Feature[] {
    return this.list.items().map((slot, i) => new Feature(slot, i, this.terrain));
  }

  get selected(): Feature | undefined {
    const slot = this.list.at(this.index.value);
    return slot.node && new Feature(slot, this.index.value, this.terrain);
  }

  get motif(): Motif | undefined {
    return this.motifOf(this.kind.value);
  }

  get handles(): Handle[] {
    const feature = this.selected;
    if (!feature?.drawn || this.tool.value !== "select") return [];
    const { corners, middle, reach, isClosed, shapes } = feature;
    const facing = feature.placing === "at" ? feature.drawn.facing : 0;
    const all = corners.flatMap((at, index): Handle[] => {
      const before = corners[index - 1] ?? (isClosed ? corners.at(-1) : undefined);
      const between: Handle[] =
        before && distance(before, at) > 4 * this.near ? [{ does: "new corner", at: midway(before, at), index }] : [];
      return [{ does: "corner", at, index }, ...between];
    });
    const height = reach?.[1] ?? Math.max(this.near, ...shapes.outlines.flat().map(([, y]) => y - middle[1]));
    if (reach) all.push({ does: "size", at: turned(plus(middle, [reach[0], -reach[1]]), middle, facing), index: 0 });
    if (feature.canTurn && shapes.line.length === 0)
      all.push({ does: "turn", at: turned(plus(middle, [0, height + 2.5 * this.near]), middle, facing), index: 0 });
    return all;
  }

  use(tool: Tool): void {
    batch(() => {
      this.finish();
      this.tool.value = tool;
    });
  }

  /** With the tool that suits it best. */
  choose(kind: string): void {
    const [shape, tool] = [this.motifOf(kind)?.shape ?? "spot", this.tool.peek()];
    const isCrossing = ["bridge", "ford"].includes(this.motifOf(kind)?.name ?? "");
    const isEdge = ["river", "stream", "border"].includes(this.motifOf(kind)?.name ?? "");
    const hasHexes = !!this.terrain.cells?.areHexes;
    const suits = {
      area: ["draw", "cells", ...(hasHexes ? [] : ["place"])],
      line: ["draw", "cells", "sides"],
      spot: ["place"],
    }[shape].includes(tool);
    const usual = shape === "spot" ? "place" : hasHexes ? "cells" : shape === "line" ? "draw" : "place";
    this.use(hasHexes && (isEdge || isCrossing) ? "sides" : suits && !(hasHexes && tool === "sides") ? tool : usual);
    this.kind.value = kind;
  }

  select(index: number): void {
    batch(() => ([this.index.value, this.corner.value] = [index, -1]));
  }

  press(point: Point): void {
    const stroke: Stroke = { points: [point], isDragged: false };
    if (this.tool.peek() === "select") {
      const reach = ({ at }: Handle): number => distance(at, point);
      stroke.handle = this.handles.filter((handle) => reach(handle) < this.near).sort((a, b) => reach(a) - reach(b))[0];
      const under = this.under(point);
      // What is selected stays so, unless something lies on top of it that is not merely at the same place.
      const isKept =
        under.includes(this.index.peek()) &&
        (under[0] === this.index.peek() || this.selected?.shapes.outlines.length === 0);
      if (!stroke.handle && !isKept) this.select(under[0] ?? -1);
      this.corner.value = stroke.handle?.does === "corner" ? stroke.handle.index : -1;
      stroke.carries = !stroke.handle && under.length > 0;
    }
    this.stroke.value = stroke;
  }

  drag(point: Point): void {
    const stroke = this.stroke.peek();
    const isDragged = stroke && (stroke.isDragged || distance(stroke.points[0] ?? point, point) > this.near / 2);
    if (isDragged) this.stroke.value = { ...stroke, points: [...stroke.points, point], isDragged };
  }

  release(): void {
    const [stroke, tool] = [this.stroke.peek(), this.tool.peek()];
    const [from, to] = [stroke?.points[0], stroke?.points.at(-1)];
    if (!stroke || !from || !to) return;
    batch(() => {
      this.stroke.value = undefined;
      if (tool === "select") this.adjust(stroke, from, to);
      else if (tool === "measure")
        this.pending.value = stroke.isDragged
          ? [from, to]
          : [...(this.pending.peek().length === 1 ? this.pending.peek() : []), to];
      else if (!this.isRoute && tool === "cells") this.paint(stroke.points);
      else if (!this.isRoute) this.place(from, to);
      else if (stroke.isDragged) this.finish([...this.pending.peek(), ...this.traced(stroke.points)]);
      else if (
        this.pending
          .peek()
          .some((point, i, all) => (i === 0 || i === all.length - 1) && distance(point, to) < this.near / 2)
      )
        this.finish();
      else this.pending.value = [...this.pending.peek(), to];
    });
  }

  /** Whether the tool gathers points until it is told to finish. */
  get isRoute(): boolean {
    const shape = this.motif?.shape ?? "spot";
    return shape === "line" || (shape === "area" && ["draw", "sides"].includes(this.tool.value));
  }

  finish(points = this.pending.peek()): void {
    const [{ cells }, tool] = [this.terrain, this.tool.peek()];
    this.pending.value = [];
    if (tool === "measure" || tool === "select") return;
    const named = (name: (point: Point) => Value): Value[] =>
      points.map(name).filter((value, i, all) => String(value) !== String(all[i - 1]));
    const [key, values] =
      cells && tool === "sides"
        ? ["hexsides", named((point) => cells.nearestSide(point))]
        : cells && tool === "cells"
          ? ["via", named((point) => cells.nearest(point))]
          : ["points", named((point) => this.terrain.rounded(point))];
    if (values.length >= (tool === "sides" ? 1 : this.motif?.shape === "area" ? 3 : 2)) this.add({ [key]: values });
  }

  /** The cells that a stroke passes through. */
  crossed(points: Point[]): string[] {
    return [...new Set(this.filledIn(points).map((point) => this.terrain.cells?.nearest(point) ?? ""))];
  }

  copy(): void {
    const { selected, list } = this;
    if (
      selected &&
      list.design.change((draft) => {
        draft.changeToml(list.file, copied(draft.toml(list.file), selected.slot.path));
        draft.edit(list.file, (edit) => edit.remove([...list.path, selected.index + 1, "id"]));
      })
    )
      this.select(selected.index + 1);
  }

  remove(): void {
    const { selected } = this;
    batch(() => {
      if (this.corner.peek() >= 0 && selected?.removeCorner(this.corner.peek())) return void (this.corner.value = -1);
      selected?.slot.set(undefined);
      this.select(-1);
    });
  }

  /** By one step, or one cell. */
  nudge(direction: Point): void {
    const [feature, corner] = [this.selected, this.selected?.corners[this.corner.peek()]];
    if (!feature) return;
    const isFree =
      feature.placing === "points" ||
      (feature.placing === "at" && (feature.places.node?.kind === "list" || !this.terrain.cells));
    const by = times(direction, isFree ? this.terrain.step : (this.terrain.cells?.grid.size ?? 1));
    const from = corner ?? feature.middle;
    if (corner) feature.setCorner(this.corner.peek(), plus(corner, by));
    else feature.move(feature.shift(from, plus(from, by)));
  }

  private motifOf(kind: string): Motif | undefined {
    const { design } = this.list;
    const like = textOf(childOf(design.entriesOf("terrain").find(({ id }) => id === kind)?.node, "like"));
    return design.reference.motifs.find(({ name }) => name === (like || kind));
  }

  /** From the top down. */
  private under(point: Point): number[] {
    const all = this.features;
    return this.terrain.shown.filter((index) => all[index]?.isUnder(point, this.near)).reverse();
  }

  private adjust({ handle, carries, isDragged }: Stroke, from: Point, to: Point): void {
    const feature = this.selected;
    if (!feature || (!isDragged && handle?.does !== "new corner")) return;
    const { middle } = feature;
    if (carries) feature.move(feature.shift(from, to));
    else if (handle?.does === "turn")
      feature.turn(5 * Math.round((bearing(middle, to) - bearing(middle, handle.at)) / 5));
    else if (handle?.does === "size") feature.resize(minus(turned(to, middle, -(feature.drawn?.facing ?? 0)), middle));
    else if (handle) feature.setCorner(handle.index, to, handle.does === "new corner");
  }

  private place(from: Point, to: Point): void {
    const { terrain } = this;
    const [across, down] = minus(to, from).map((length) => terrain.round(Math.abs(length)));
    if (across && down && this.motif)
      return this.add({ at: terrain.rounded(midway(from, to)), width: across, depth: down });
    const size = terrain.round(terrain.ground.width / 6);
    if (this.motif?.shape === "area")
      return this.add({ at: terrain.rounded(to), width: size, depth: terrain.round(0.7 * size) });
    const label = this.kind.peek() === "label" ? "Name" : undefined;
    this.add({ label, at: this.tool.peek() === "sides" ? terrain.cells?.nearestSide(to) : terrain.written(to) });
  }

  /** A stroke that starts on the same kind rubs it out. Other ground gives way to what is painted. */
  private paint(points: Point[]): void {
    const [{ cells }, kind, painted] = [this.terrain, this.kind.peek(), this.crossed(points)];
    if (!cells || !this.motif) return this.place(points[0] ?? [0, 0], points[0] ?? [0, 0]);
    const areas = this.features.filter(({ placing, motif }) => placing === "cells" && motif?.shape !== "line");
    const blocksOf = (area: Feature): string[][] => area.places.items().map(({ text }) => cells.within(text));
    const isSeenAlike = (area: Feature): boolean =>
      String(
        area.slot
          .at("audience")
          .items()
          .map(({ text }) => text),
      ) === (this.audience ?? "");
    const own = areas.filter((area) => area.slot.at("type").text === kind && isSeenAlike(area));
    const isErasing = own.some((area) =>
      blocksOf(area)
        .flat()
        .includes(painted[0] ?? ""),
    );
    const target = isErasing
      ? undefined
      : (own.find(({ index }) => index === this.index.peek()) ?? own.findLast(({ slot }) => !slot.at("label").node));
    const isGround = ({ shape, is_terrain }: Partial<Motif> = {}): boolean => shape === "area" && !!is_terrain;
    const losers = isErasing
      ? own
      : areas.filter((area) => area !== target && isSeenAlike(area) && isGround(area.motif) && isGround(this.motif));
    let index = target?.index ?? this.list.items().length;
    this.list.edit((edit) => {
      for (const area of losers) {
        const left = blocksOf(area).flatMap((block, i) =>
          block.some((cell) => painted.includes(cell))
            ? block.filter((cell) => !painted.includes(cell))
            : (area.places.items()[i]?.text ?? []),
        );
        if (left.length === 0 && area.index < (target?.index ?? Infinity)) index--;
        edit.set(left.length > 0 ? area.places.path : area.slot.path, left.length > 0 ? left : undefined);
      }
      if (target)
        edit.insert(
          target.places.path,
          target.places.items().length,
          painted.filter((cell) => !blocksOf(target).flat().includes(cell)),
        );
      else if (!isErasing) edit.insert(this.list.path, this.list.items().length, [this.fieldsOf({ cells: painted })]);
    });
    this.select(isErasing ? -1 : index);
  }

  /** A quick hand leaves gaps between the points that it reports. */
  private filledIn(points: Point[]): Point[] {
    const gap = (this.terrain.cells?.grid.size ?? Infinity) / 5;
    return points.flatMap((point, i) => {
      const before = points[i - 1] ?? point;
      const steps = Math.max(1, Math.ceil(distance(before, point) / gap));
      return Array.from({ length: steps }, (_, step) => plus(before, times(minus(point, before), (step + 1) / steps)));
    });
  }

  /** On a grid, only the bends of it: the engine joins those from cell to cell, or along the edges. */
  private traced(points: Point[]): Point[] {
    const [{ cells, ground }, tool] = [this.terrain, this.tool.peek()];
    const isOnGrid = cells && (tool === "sides" || tool === "cells");
    return simplified(points, isOnGrid ? 0.4 * cells.grid.size : ground.width / 90);
  }

  private fieldsOf(place: Fields): Fields {
    const [, key = "type", name = this.kind.peek()] = /^(unit|piece):(.*)$/.exec(this.kind.peek()) ?? [];
    return { [key]: name, ...place, audience: this.audience ? [this.audience] : undefined };
  }

  private add(place: Fields): void {
    const index = this.list.items().length;
    this.list.append(this.fieldsOf(place));
    this.select(index);
  }
}
