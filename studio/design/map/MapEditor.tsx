// Edits a map on the engine's own picture of it.
import { useSignal } from "@preact/signals";
import type { RefObject, VNode } from "preact";
import { useEffect, useId, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { csvIn } from "../../edit/draft";
import { childOf, itemsOf, textOf } from "../../edit/toml";
import type { Point } from "../../engine/protocol";
import { paintPatch } from "../../pages/preview";
import { type Option, Select, Switch, Toolbar } from "../../ui/controls";
import { plain } from "../../ui/words";
import { useEngine } from "../asking";
import { type Design, isAt } from "../design";
import { Form } from "../forms/Field";
import { Notes } from "../forms/Notes";
import { keysOf, topKey } from "../items";
import type { Slot } from "../slot";
import { Terrain } from "./features";
import { keyHelp, pressKey } from "./keys";
import { Mapping, type Tool } from "./mapping";
import { Overlay, Readout } from "./Overlay";
import { GridChoice, Tracing } from "./Surface";

const widestDrawing = 3200;
let drawings = 0;

const hints: Record<Tool, string> = {
  select: "Click a thing to select it, and drag to move it. Its handles turn, resize and reshape it.",
  place: "Click to place one, or drag out its size.",
  draw: "Drag to trace it, or click point by point, and the last point again to finish.",
  cells: "Drag over cells to paint them. Start on the same kind to rub it out.",
  sides: "Drag along the edges, or click a few of them, and the last again to finish.",
  measure: "Drag from one place to another, or click on both.",
};

function counterTitles(design: Design): string[] {
  const titles = design.entriesOf("counters").flatMap(({ node }) => {
    const [header, ...rows] = csvIn(design.files.value.get(textOf(childOf(node, "file"))))?.rows ?? [];
    const column = header?.cells.findIndex(({ text }) => /^(title|name)$/i.test(text)) ?? -1;
    const listed = itemsOf(childOf(node, "pieces")).map((piece) => textOf(childOf(piece, "title")));
    return [...listed, ...rows.map(({ cells }) => cells[column]?.text ?? "")];
  });
  return [...new Set(titles)].filter(Boolean);
}

function KindMenu({ mapping }: { mapping: Mapping }): VNode {
  const [{ design }, id] = [mapping.list, useId()];
  const own = design.namesOf("terrain");
  const built = (shape: string, isTerrain: boolean): Option[] =>
    design.reference.motifs
      .filter(
        (motif) =>
          (!shape || motif.shape === shape) &&
          motif.is_terrain === isTerrain &&
          !["unit", "clear"].includes(motif.name),
      )
      .map(({ name }) => [name, own.find((other) => other.id === name)?.title ?? plain(name)]);
  const groups: Record<string, Option[]> = {
    Units: design
      .namesOf("sides", "units")
      .map(({ id: unit, title, section }) => [`unit:${unit}`, section === "sides" ? `All of ${title}` : title]),
    Counters: counterTitles(design).map((title) => [`piece:${title}`, title]),
    "Your terrain": own
      .filter((other) => !design.reference.motifs.some(({ name }) => name === other.id))
      .map((other) => [other.id, other.title]),
    Ground: built("area", true),
    Lines: built("line", true),
    Works: built("spot", true),
    Marks: built("", false),
  };
  const isAdding = !["select", "measure"].includes(mapping.tool.value);
  return (
    <div class="field">
      <label for={id}>Add</label>
      <select
        id={id}
        value={isAdding ? mapping.kind.value : ""}
        onChange={({ currentTarget: { value } }) => (value ? mapping.choose(value) : mapping.use("select"))}
      >
        <option value="">Terrain or a unit…</option>
        {Object.entries(groups).map(
          ([label, options]) =>
            options.length > 0 && (
              <optgroup key={label} label={label}>
                {options.map(([value, text]) => (
                  <option key={value} value={value}>
                    {text}
                  </option>
                ))}
              </optgroup>
            ),
        )}
      </select>
    </div>
  );
}

function Tools({ mapping }: { mapping: Mapping }): VNode {
  const { cells } = mapping.terrain;
  const tools: (Option | undefined | false)[] = [
    ["select", "Select"],
    ["place", "Place"],
    ["draw", "Draw"],
    cells && ["cells", cells.areHexes ? "Paint hexes" : "Paint squares"],
    cells?.areHexes && ["sides", "Hexsides"],
    ["measure", "Measure"],
  ];
  const use = (tool: string): void => {
    mapping.use(tool as Tool);
    if (tool === "sides" && mapping.motif?.shape === "area" && mapping.motif.name !== "ridge")
      mapping.kind.value = "river";
  };
  return (
    <>
      <KindMenu mapping={mapping} />
      <Switch label="Tool" value={mapping.tool.value} options={tools.filter((tool) => !!tool)} onChange={use} />
    </>
  );
}

function Inspector({ mapping, what }: { mapping: Mapping; what: string }): VNode {
  const [feature, { design }] = [mapping.selected, mapping.list];
  const canScale = !!feature?.reach || feature?.placing === "points";
  const tools: [string, unknown, () => void][] = feature
    ? [
        ["Turn left", feature.canTurn, () => feature.turn(-15)],
        ["Turn right", feature.canTurn, () => feature.turn(15)],
        ["Smaller", canScale, () => feature.scale(0.87)],
        ["Larger", canScale, () => feature.scale(1.15)],
        [
          "Reshape",
          feature.reach && (feature.motif?.shape === "area" || feature.shapes.outlines[0]?.length === 4),
          () => feature.unfold(),
        ],
        ["Copy", true, () => mapping.copy()],
        [mapping.corner.value >= 0 ? "Remove the point" : "Remove", true, () => mapping.remove()],
      ]
    : [];
  const options = mapping.features.map(({ index, name }): Option => [String(index), `${index + 1}. ${name}`]);
  const choose = (index: string): void => (mapping.use("select"), mapping.select(Number(index)));
  const places = keysOf(design.reference, what)
    .map(({ name }) => name)
    .filter((name) => ["points", "cells", "via", "hexsides", "at"].includes(name));
  return (
    <section class="inspector" aria-label="What is selected">
      <Select
        label="Selected"
        value={String(feature?.index ?? -1)}
        options={[["-1", "Nothing"], ...options]}
        onChange={choose}
      />
      {feature && (
        <>
          <Toolbar label="The selected feature">
            {tools.map(
              ([label, isPossible, run], i) =>
                !!isPossible && (
                  <button key={i} onClick={run}>
                    {label}
                  </button>
                ),
            )}
          </Toolbar>
          <Form key={feature.index} slot={feature.slot} what={what} first={["label", "audience"]} last={places} />
        </>
      )}
      <Notes
        design={design}
        notes={design
          .findingsAt(mapping.list)
          .filter((note) => !feature || !isAt(note, feature.slot) || note.path.length === feature.slot.path.length)}
      />
    </section>
  );
}

/** Dragging the bare ground scrolls the map, or else the page that it is on. */
function pointing(mapping: Mapping): Record<string, (event: PointerEvent) => void> {
  const pointOf = ({ currentTarget, clientX, clientY, pointerType }: PointerEvent): Point => {
    const [box, { width, height }] = [(currentTarget as Element).getBoundingClientRect(), mapping.terrain.ground];
    mapping.near = ((pointerType === "touch" ? 16 : 10) * width) / box.width;
    return [((clientX - box.left) / box.width) * width, ((box.bottom - clientY) / box.height) * height];
  };
  return {
    onPointerDown(event) {
      if (event.button !== 0 || !event.isPrimary) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      mapping.press(pointOf(event));
    },
    onPointerMove(event) {
      const [stroke, frame] = [mapping.stroke.peek(), (event.currentTarget as Element).parentElement];
      if (!event.isPrimary) return;
      if (stroke && mapping.tool.peek() === "select" && !stroke.carries && !stroke.handle) {
        const canScroll = frame && frame.scrollHeight > frame.clientHeight + 1;
        return (canScroll ? frame : frame?.closest(".scrolls"))?.scrollBy(-event.movementX, -event.movementY);
      }
      mapping.drag((mapping.cursor.value = pointOf(event)));
    },
    onPointerUp: (event) => event.isPrimary && mapping.release(),
    onPointerCancel: () => (mapping.stroke.value = undefined),
    onPointerLeave: () => (mapping.cursor.value = undefined),
  };
}

function useWidthOf(box: RefObject<HTMLElement>): number {
  const width = useSignal(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => (width.value = box.current?.clientWidth ?? 0));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  return width.value;
}

function useTerrain(
  map: Slot,
  id: string,
  audience: string,
  canvas: RefObject<HTMLCanvasElement>,
): { terrain?: Terrain; fault?: string; isCurrent: boolean } {
  const [shown, last, over] = [useWidthOf(canvas), useRef<Terrain>(), useRef<number>()];
  const tallness = last.current ? Math.max(1, last.current.ground.height / last.current.ground.width) : 1;
  const width = Math.round(
    Math.min(widestDrawing / tallness, 100 * Math.ceil((shown * Math.max(1.5, devicePixelRatio)) / 100)),
  );
  const { answer, files, fault } = useEngine(
    map.design.session,
    async (engine) => {
      if (width === 0) return undefined;
      const drawing = ++drawings;
      const { reply, parts } = await engine.exchange("map", {
        id,
        audience,
        page: 0,
        width,
        drawing,
        over: over.current,
      });
      if (reply && canvas.current) paintPatch(canvas.current, reply.drawing, parts[0]);
      if (reply) over.current = drawing;
      return reply;
    },
    [id, audience, width],
  );
  last.current = useMemo(() => (answer && files ? new Terrain(answer, files) : last.current), [answer]);
  const why =
    fault ??
    (answer === null
      ? "This map has a mistake, or is hidden from that audience, so its picture is not up to date."
      : undefined);
  return { terrain: last.current, fault: why, isCurrent: !!answer && files === map.design.session.kit.files.value };
}

export function MapEditor({ map, id }: { map: Slot; id: string }): VNode {
  const { design } = map;
  const [audience, zoom, canvas, helpId] = [
    useSignal("umpire"),
    useSignal("1"),
    useRef<HTMLCanvasElement>(null),
    useId(),
  ];
  const { terrain, fault, isCurrent } = useTerrain(map, id, audience.value, canvas);
  const [list, made] = [map.at("features"), useRef<Mapping>()];
  const mapping = (made.current = useMemo(() => terrain && new Mapping(list, terrain, made.current), [terrain]));
  const { width = 4, height = 3 } = terrain?.ground ?? {};
  if (mapping && !mapping.stroke.peek()) {
    mapping.near = ((matchMedia("(pointer: coarse)").matches ? 16 : 10) * width) / (canvas.current?.clientWidth || 600);
    mapping.audience = ["umpire", "public"].includes(audience.value) ? undefined : audience.value;
  }
  const wanted = design.wanted.value;
  useEffect(() => void (wanted && isAt(wanted, list) && mapping?.select(Number(wanted.path[3] ?? -1))), [wanted]);
  const what =
    keysOf(design.reference, topKey(design.reference, "maps")?.inner).find(({ name }) => name === "features")?.inner ??
    "";
  const audiences = design.session.outline.value?.audiences.map(({ id: own, title }): Option => [own, title]) ?? [];
  return (
    <div class="map-editor" data-current={isCurrent}>
      <div class="fields">
        {mapping && <Tools mapping={mapping} />}
        <span class="gap" />
        {terrain && <GridChoice map={map} ground={terrain.ground} />}
        <Select
          label="Seen by"
          value={audience.value}
          options={audiences}
          onChange={(value) => (audience.value = value)}
        />
        <Select
          label="Zoom"
          value={zoom.value}
          options={["1", "1.5", "2", "3"].map((size) => [size, size === "1" ? "Fit" : `× ${size}`])}
          onChange={(size) => (zoom.value = size)}
        />
      </div>
      <div class="map-frame">
        <div
          class={`ground tool-${mapping?.tool.value ?? "select"}`}
          style={{ aspectRatio: `${width} / ${height}`, "--shape": width / height, "--zoom": zoom.value }}
          tabIndex={0}
          role="application"
          aria-label="The map"
          aria-describedby={helpId}
          onKeyDown={(event) => mapping && pressKey(mapping, event) && event.preventDefault()}
          {...(mapping && pointing(mapping))}
        >
          <canvas ref={canvas} />
          {mapping && <Overlay mapping={mapping} />}
        </div>
      </div>
      <div class="map-foot">
        <p class={fault ? "fault" : "help"}>
          {fault ??
            (mapping
              ? hints[mapping.isRoute && mapping.tool.value === "place" ? "draw" : mapping.tool.value]
              : "Drawing the map…")}
          {mapping?.audience && " What you add now is secret to this audience."}
        </p>
        {mapping?.tool.value !== "measure" && !!mapping?.pending.value.length && (
          <button class="main" onClick={() => mapping.finish()}>
            Finish
          </button>
        )}
        {mapping && <Readout mapping={mapping} />}
        <Tracing map={map} />
        <p class="help map-keys" id={helpId}>
          {keyHelp}
        </p>
      </div>
      {mapping && <Inspector mapping={mapping} what={what} />}
    </div>
  );
}
