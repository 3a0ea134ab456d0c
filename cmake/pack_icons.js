// node pack_icons.js ICONS_JSON OUTPUT: packs an Iconify set of single-path icons for gen/art/icon_set.cpp.
//
// The file is a line of "name length" pairs, parted by commas, and then each icon's bytes in that order; an alias is
// "name=parent". An icon is its number of verbs, the verbs, and then their points. Each point is two signed varints,
// the step from the point before on a grid of 1024. Like bytes lie together so that a zip packs them tightly.
import fs from "node:fs";

/** @typedef {number[]} Point */

const grid = 1024;
const [move, line, curve, close, smooth] = [0, 1, 2, 3, 4];
/** @type {Record<string, number>} */
const argumentCounts = { m: 2, l: 2, h: 1, v: 1, c: 6, s: 4, q: 4, t: 2, a: 7, z: 0 };

/**
 * Each command of a path, with its numbers. An arc's two flags need nothing after them.
 * @param {string} data
 * @returns {Generator<[string, number[]]>}
 */
function* commandsOf(data) {
  const number = /[\s,]*(-?(?:\d+\.?\d*|\.\d+)(?:e-?\d+)?)/y;
  const flag = /[\s,]*([01])/y;
  for (const [, first, rest] of data.matchAll(/([a-df-z])([^a-df-z]*)/gi)) {
    let [letter, at] = [first, 0];
    do {
      /** @type {number[]} */
      const numbers = [];
      while (numbers.length < argumentCounts[letter.toLowerCase()]) {
        const pattern = /a/i.test(letter) && (numbers.length === 3 || numbers.length === 4) ? flag : number;
        pattern.lastIndex = at;
        numbers.push(Number(pattern.exec(rest)?.[1]));
        at = pattern.lastIndex;
      }
      yield [letter, numbers];
      letter = letter.replace("M", "L").replace("m", "l");
    } while (rest.slice(at).trim());
  }
}

/**
 * An elliptical arc as cubic curves of about a quarter turn each.
 * @type {(from: Point, arc: number[], to: Point) => Point[][]}
 */
function arcCurves([x1, y1], [rx, ry, degrees, large, sweep], [x2, y2]) {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  const x = (cos * (x1 - x2) + sin * (y1 - y2)) / 2 / rx;
  const y = (cos * (y1 - y2) - sin * (x1 - x2)) / 2 / ry;
  const reach = Math.hypot(x, y);
  if (!(reach > 0 && reach < Infinity)) return [];
  const grown = Math.max(reach, 1);
  const [u, v] = [x / grown, y / grown];
  const offset = (large === sweep ? -1 : 1) * Math.sqrt(Math.max(1 / (u * u + v * v) - 1, 0));
  const [cx, cy] = [offset * v, -offset * u];
  const start = Math.atan2(v - cy, u - cx);
  let turn = Math.atan2(-v - cy, -u - cx) - start;
  if (sweep ? turn < 0 : turn > 0) turn += (sweep ? 2 : -2) * Math.PI;
  const count = Math.max(Math.ceil(Math.abs(turn) / (Math.PI / 2) - 0.2), 1);
  const handle = (4 / 3) * Math.tan(turn / count / 4);
  /** @type {(step: number, along: number) => Point} */
  const at = (step, along) => {
    const angle = start + (turn * step) / count;
    const px = (cx + Math.cos(angle) - along * Math.sin(angle)) * rx * grown;
    const py = (cy + Math.sin(angle) + along * Math.cos(angle)) * ry * grown;
    return [cos * px - sin * py + (x1 + x2) / 2, sin * px + cos * py + (y1 + y2) / 2];
  };
  return Array.from({ length: count }, (_, step) => [at(step, handle), at(step + 1, -handle), at(step + 1, 0)]);
}

/** @type {(from: Point, to: Point, share: number) => Point} */
const between = (from, to, share) => from.map((value, axis) => value + (to[axis] - value) * share);

/**
 * A path as moves, lines and cubic curves, in absolute coordinates.
 * @param {string} data
 * @returns {Generator<[number, ...Point[]]>}
 */
function* segmentsOf(data) {
  let [pen, start, control, last] = [[0, 0], [0, 0], [0, 0], "m"];
  for (const [letter, numbers] of commandsOf(data)) {
    const kind = letter.toLowerCase();
    const origin = letter === kind ? pen : [0, 0];
    const point = (/** @type {number} */ index) => [origin[0] + numbers[index], origin[1] + numbers[index + 1]];
    const mirrored = (/** @type {string} */ kinds) => (kinds.includes(last) ? between(control, pen, 2) : pen);
    let end = kind === "z" ? start : point(numbers.length - 2);
    if (kind === "h") end = [origin[0] + numbers[0], pen[1]];
    if (kind === "v") end = [pen[0], origin[1] + numbers[0]];
    if (kind === "m") yield [move, (start = end)];
    else if (last === "z") yield [move, pen];
    if (kind === "z") yield [close];
    if ("lhv".includes(kind)) yield [line, end];
    if (kind === "c") yield [curve, point(0), (control = point(2)), end];
    if (kind === "s") yield [curve, mirrored("cs"), (control = point(0)), end];
    if (kind === "q" || kind === "t") {
      control = kind === "q" ? point(0) : mirrored("qt");
      yield [curve, between(pen, control, 2 / 3), between(end, control, 2 / 3), end];
    }
    for (const points of kind === "a" ? arcCurves(pen, numbers, end) : []) yield [curve, ...points];
    [pen, last] = [end, kind];
  }
}

/** @type {(value: number) => number[]} */
function varint(value) {
  return value < 128 ? [value] : [(value & 127) | 128, ...varint(value >> 7)];
}

/** @type {(from: Point, to: Point, point: Point) => number} */
function offLine([x1, y1], [x2, y2], [x, y]) {
  const length = Math.hypot(x2 - x1, y2 - y1);
  return length > 0 ? Math.abs((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)) / length : Math.hypot(x - x1, y - y1);
}

/**
 * A curve that is all but straight becomes a line, and one that mirrors the last leaves out its first handle.
 * @type {(body: string, size: number) => Buffer}
 */
function packed(body, size) {
  /** @type {number[][]} */
  const [verbs, steps] = [[], []];
  let [pen, step] = [[0, 0], [0, 0]];
  for (let [verb, ...points] of segmentsOf(/ d="([^"]*)"/.exec(body)?.[1] ?? "")) {
    points = points.map((point) => point.map((value) => (value * grid) / size));
    if (verb === curve && points.every((point) => offLine(pen, points[2], point) < 0.9)) [verb, points] = [line, [points[2]]];
    if (verb === curve && points[0].every((value, axis) => Math.abs(value - pen[axis] - step[axis]) < 1)) {
      [verb, points, pen] = [smooth, points.slice(1), pen.map((value, axis) => value + step[axis])];
    }
    points = points.map((point) => point.map(Math.round));
    if (verb === line && points[0].every((value, axis) => value === pen[axis])) continue;
    verbs.push(verb);
    for (const point of points) {
      step = point.map((value, axis) => value - pen[axis]);
      steps.push(...step.flatMap((value) => varint(value < 0 ? -2 * value - 1 : 2 * value)));
      pen = point;
    }
  }
  return Buffer.from([...varint(verbs.length), ...verbs, ...steps]);
}

/** @type {{ width: number, icons: Record<string, { body: string }>, aliases: Record<string, { parent: string }> }} */
const set = JSON.parse(fs.readFileSync(process.argv[2], "utf8"));
const icons = Object.entries(set.icons).map(([name, { body }]) => ({ name, bytes: packed(body, set.width) }));
const index = [
  ...icons.map(({ name, bytes }) => `${name} ${bytes.length}`),
  ...Object.entries(set.aliases).map(([name, { parent }]) => `${name}=${parent}`),
];
fs.writeFileSync(process.argv[3], Buffer.concat([Buffer.from(index.join(",") + "\n"), ...icons.map(({ bytes }) => bytes)]));
