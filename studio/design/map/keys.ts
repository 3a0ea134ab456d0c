// The map by keyboard. The arrows move what is selected, or else a crosshair, which Enter presses.
import type { Point } from "../../engine/protocol";
import { midway, plus, times } from "./geometry";
import type { Mapping } from "./mapping";

export const keyHelp =
  "Arrows move the crosshair, or what is selected, and Shift goes further. Enter clicks, and twice finishes a line. [ and ] turn, + and − resize, full stop steps through the points, N adds one, Delete removes, and Escape lets go.";

const arrows: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

function moveCursor(mapping: Mapping, direction: Point): void {
  const { ground, step, cells } = mapping.terrain;
  const tool = mapping.tool.peek();
  const stride = cells?.areHexes ? cells.grid.size * (tool === "sides" ? 0.25 : 1) : 2 * step;
  const [x, y] = plus(mapping.cursor.peek() ?? [ground.width / 2, ground.height / 2], times(direction, stride));
  const point: Point = [Math.max(0, Math.min(ground.width, x)), Math.max(0, Math.min(ground.height, y))];
  mapping.cursor.value = (cells?.areHexes && tool !== "sides" && cells.placeOf(cells.nearest(point))) || point;
}

function letGo(mapping: Mapping): void {
  if (mapping.pending.peek().length > 0) mapping.pending.value = [];
  else if (mapping.corner.peek() >= 0) mapping.corner.value = -1;
  else if (mapping.tool.peek() !== "select") mapping.use("select");
  else mapping.select(-1);
}

/** Gives whether it took the key. */
export function pressKey(mapping: Mapping, { key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const [feature, arrow, corner] = [mapping.selected, arrows[key], mapping.corner.peek()];
  if (ctrlKey || metaKey || altKey) return false;
  if (arrow && feature && mapping.tool.peek() === "select") mapping.nudge(times(arrow, shiftKey ? 6 : 1));
  else if (arrow) moveCursor(mapping, times(arrow, shiftKey ? 4 : 1));
  else if (key === "Enter" || key === " ") {
    if (!mapping.cursor.peek()) moveCursor(mapping, [0, 0]);
    mapping.press(mapping.cursor.peek() ?? [0, 0]);
    mapping.release();
  } else if (key === "Escape") letGo(mapping);
  else if (!feature) return false;
  else if (key === "Delete" || key === "Backspace") mapping.remove();
  else if (key === "[" || key === "]") feature.turn(key === "[" ? -15 : 15);
  else if (["+", "=", "-"].includes(key)) feature.scale(key === "-" ? 0.87 : 1.15);
  else if (key === ".") mapping.corner.value = corner + 1 < feature.corners.length ? corner + 1 : -1;
  else if (key.toLowerCase() === "n" && corner >= 0) {
    const [here = [0, 0], next] = [
      feature.corners[corner],
      feature.corners[corner + 1] ?? (feature.isClosed ? feature.corners[0] : undefined),
    ];
    feature.setCorner(corner + 1, next ? midway(here, next) : plus(here, [3 * mapping.near, 0]), true);
    mapping.corner.value = corner + 1;
  } else return false;
  return true;
}
