// The requests that gen/service answers. Names are spelt as they are there.

export type Bytes = Uint8Array<ArrayBuffer>;

/** Lines and columns count from 1, and columns count code points. */
export interface Place {
  file: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
  /** In a workbook. The row has a tab after each cell. */
  cell?: { sheet: string; name: string; row: string };
}

export interface Finding {
  severity: "error" | "warning" | "note";
  code: string;
  message: string;
  hint: string;
  place: Place | null;
  remedy?: { control: "max_work" | "resolution" | "house_rules" | "thrown_dice" | "new_kit"; value: string };
  edit?: { place: Place; text: string };
  offers_estimate?: boolean;
}

export interface Result<Value> {
  findings: Finding[];
  value: Value | null;
}

export interface Key {
  name: string;
  type: string;
  help: string;
  choices: string[];
  default: string;
  required: boolean;
  range: [least: number, most: number] | null;
  section: string;
  inner: string | null;
  /** The keys that may stand among the author's own names. */
  beside: string | null;
  by_name: boolean;
}

export type Root = "kit" | "theme" | "template" | "shop";

export interface Format {
  name: string;
  help: string;
  cmyk: boolean;
  raster: boolean;
  shops: boolean;
}

/** A kind of item. Two sections with the same `ids` cannot both have one id. */
export interface Section {
  name: string;
  noun: string;
  ids: string;
}

export interface Motif {
  name: string;
  shape: "area" | "line" | "spot";
  is_terrain: boolean;
}

export interface Reference {
  sections: Section[];
  /** The tables of keys to which an author may add others. */
  open_tables: string[];
  motifs: Motif[];
  colours: Record<string, string>;
  tables: Record<string, Key[]>;
  roots: Record<Root, string>;
  functions: { name: string; signature: string; help: string; example: string }[];
  keywords: string[];
  directives: string[];
  icons: string[];
  formats: Format[];
  kinds: string[];
  shops: { name: string; title: string; format: string }[];
}

export interface Modifier {
  id: string;
  label: string;
  add: string;
  times: string;
  group: string;
  max: number;
}

export interface Input {
  name: string;
  values: { steps: string; label: string }[];
  modifiers: Modifier[];
}

export interface Item {
  section: string;
  noun: string;
  callable: boolean;
  id: string;
  title: string;
  note: string;
  place: Place | null;
  value: string;
  inputs: Input[];
  members: string[];
}

export interface Audience {
  id: string;
  side: string;
  title: string;
}

export interface Outline {
  title: string;
  subtitle: string;
  /** The public first, and the umpire last. */
  audiences: Audience[];
  items: Item[];
}

export interface AidName {
  audience: string;
  stem: string;
}

export interface Aid extends AidName {
  kind: string;
  title: string;
}

/** In points. */
export interface PageSize {
  width: number;
  height: number;
}

/** In pixels. The patch's own come with it, unless nothing has changed. */
export interface Drawing {
  width: number;
  height: number;
  text: string;
  patch: { left: number; top: number; width: number };
}

/** The first words of something that the author wrote, and their box in points. */
export interface Passage extends PageSize {
  text: string;
  x: number;
  y: number;
}

export interface Chance {
  decimal: number;
  percent: string;
  fraction?: string;
}

export type Measure = "exactly" | "at_least" | "at_most";
export type Outcome = { label: string; number: number | null } & Record<Measure, Chance>;

export interface Figure {
  text: string;
  fraction: string;
}

export interface Odds {
  outcomes: Outcome[];
  /** Null unless it is an estimate. */
  runs: number | null;
  mean: Figure | null;
  spread: number | null;
  tallies: Record<string, Figure>;
  explosions: number | null;
}

export interface Solution {
  is_chance: boolean;
  best: number;
  tried: { label: string; text: string; figure: number }[];
}

export type Value = string | number | boolean | null | Value[] | { [field: string]: Value };

export interface RollEvent {
  kind: "dice" | "chance" | "pick" | "cards" | "table" | "modifiers" | "call" | "named" | "tally" | "again";
  depth: number;
  name: string;
  inputs: Value[];
  row?: string;
  column?: string;
  result: Value;
}

export interface Roll {
  value: Value;
  tallies: Record<string, Value>;
  trace: RollEvent[];
}

export interface ChangedItem {
  title: string;
  is_example: boolean;
  changes: { where: string; before: string; after: string }[];
}

/** An empty text leaves the choice to the kit. */
export interface Settings {
  name?: string;
  max_work?: number;
  paper?: string;
  theme?: string;
  shop?: string;
  duplex?: string;
  back_right?: number;
  back_down?: number;
  calibrate?: boolean;
  overlays?: string[];
  settings?: string[];
}

export interface RenderRequest {
  format: string;
  kinds: string[];
  /** Empty for every audience. */
  audience: string;
  strict?: boolean;
  dpi?: number;
  ink_limit?: number;
  /** Its name. Its bytes go with the request. */
  profile?: string;
}

export interface OutputFile {
  path: string;
  audience: string;
  kind: string;
  pages: number;
}

/** What the roll along one side of a table does. */
export interface Axis {
  keys: { key: string; percent: string; decimal: number }[];
  gaps: string[];
  missed: string;
}

export interface UnitOption {
  id: string;
  title: string;
  adds: string[];
  removes: string[];
  points: number;
  max: number;
}

export interface UnitType {
  id: string;
  title: string;
  keywords: string[];
  figures: number;
  points: number;
  options: UnitOption[];
}

export interface Roster {
  types: UnitType[];
  chosen: {
    points: number;
    figures: number;
    units: { place: Place | null; points: number }[];
    limits: { keyword: string; count: number; least: number; most: number | null }[];
  } | null;
}

/** East and north, in a map's units. */
export type Point = [number, number];

export interface MapGrid {
  size: number;
  rows: number;
  /** About each cell's centre. */
  corners: Point[];
  /** Column by column. */
  cells: { name: string; at: Point }[];
}

export interface MapFeature {
  place: Place | null;
  motif: string;
  points: Point[];
  cells: string[];
  facing: number;
  /** What it covers or its line, as drawn. */
  shape: Point[];
}

/** The drawing is of the ground alone, from corner to corner. */
export interface Ground {
  width: number;
  height: number;
  sign: string;
  grid: MapGrid | null;
  features: MapFeature[];
  drawing: Drawing;
}

export interface WorkbookSheet {
  name: string;
  is_hidden: boolean;
  rows: { line: number; cells: string[] }[];
}

type Nothing = Record<string, never>;

/** Each call's request and reply. `write` takes bytes; `draw`, `map` and `icons` give RGBA, and `render` the bytes of each file. */
export interface Calls {
  reference: [Nothing, Reference];
  open: [{ kit: boolean }, null];
  write: [{ path: string }, null];
  remove: [{ path: string }, null];
  text: [{ path: string }, Result<string>];
  assume: [{ path: string }, Result<string>];
  configure: [Settings, null];
  check: [{ format?: string }, Finding[]];
  outline: [Nothing, Outline | null];
  aids: [Nothing, Aid[] | null];
  first_aid: [Nothing, Aid | null];
  pages: [AidName, Result<{ is_new: boolean; sizes: PageSize[] }>];
  draw: [{ page: number; width: number; drawing: number; over?: number }, Drawing | null];
  passages: [{ page: number }, Passage[] | null];
  find: [Pick<Place, "file" | "line" | "end_line">, { page: number; share: number } | null];
  source: [{ page: number; x: number; y: number }, Place | null];
  render: [RenderRequest, Result<OutputFile[]>];
  odds: [{ steps: string; runs?: number }, Result<Odds>];
  solve: [{ steps: string; values: string; target: string; runs?: number }, Result<Solution>];
  roll: [{ steps: string; seed: number; thrown: number[] }, Result<Roll>];
  table: [{ id: string }, { rows: Axis | null; columns: Axis | null }];
  roster: [{ id: string; faction: string }, Roster | null];
  map: [{ id: string; audience: string } & Calls["draw"][0], Ground | null];
  sheets: [{ path: string }, Result<WorkbookSheet[]>];
  icons: [{ names: string[]; page: 0; width: number }, Drawing];
  diff: [Nothing, Result<ChangedItem[]>];
}

export interface Progress {
  stage: "odds" | "layout" | "export";
  share: number;
}

/** Between the page and a worker. Requests are answered in order. */
export type ToWorker = { engine: string; fonts: ReadonlyMap<string, Bytes> } | { json: string; parts: Bytes[] };
export type FromWorker = { progress: Progress } | { json: string; parts: Bytes[] } | { crash: string };
