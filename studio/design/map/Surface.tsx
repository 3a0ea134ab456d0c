// What lies under a map's features: its grid, and a picture to trace.
import type { VNode } from "preact";
import type { Fields } from "../../edit/values";
import type { Ground } from "../../engine/protocol";
import { Select } from "../../ui/controls";
import { attempt } from "../../ui/notices";
import { Upload } from "../forms/Pickers";
import type { Slot } from "../slot";

const grids = { none: "None", squares: "Squares", hexes: "Hexes", board: "A printed board" };

function gridOf(map: Slot): keyof typeof grids {
  const hexes = map.at("hexes").node;
  return hexes ? (hexes.kind === "table" ? "board" : "hexes") : map.at("grid").node ? "squares" : "none";
}

/** A board's sheet fits its hexes. Any other map has a size of its own. */
export function GridChoice({ map, ground }: { map: Slot; ground: Ground }): VNode {
  const choose = (grid: string): void => {
    const [width, height] = [ground.width, ground.height].map((length) => Number(length.toPrecision(4)));
    const size = (across: number): number => Number((ground.width / across).toPrecision(1));
    const fields: Fields =
      grid === "board"
        ? { width: undefined, height: undefined, grid: undefined, hexes: { size: 0.75, columns: 16, rows: 12 } }
        : {
            width,
            height,
            grid: grid === "squares" ? size(8) : undefined,
            hexes: grid === "hexes" ? size(12) : undefined,
          };
    map.edit((edit) => Object.entries(fields).forEach(([key, value]) => edit.set([...map.path, key], value)));
  };
  return <Select label="Cells" value={gridOf(map)} options={Object.entries(grids)} onChange={choose} />;
}

/** A map without cells takes the picture's shape, so that none of that is cut off. One with things on it only grows. */
async function traceOver(map: Slot, path: string): Promise<void> {
  const bytes = map.design.files.peek().get(path) ?? new Uint8Array();
  const picture = gridOf(map) === "none" && (await createImageBitmap(new Blob([bytes])).catch(() => undefined));
  const [width = 0, height = 0] = ["width", "height"].map((key) => Number(map.at(key).text));
  const shape = picture ? picture.width / picture.height : width / height;
  const widens = shape > width / height && map.at("features").items().length > 0;
  const length = Number((widens ? height * shape : width / shape).toPrecision(3));
  map.edit((edit) => {
    if (picture && length > 0) edit.set([...map.path, widens ? "width" : "height"], length);
    edit.set([...map.path, "image"], path);
  });
}

export function Tracing({ map }: { map: Slot }): VNode {
  if (map.at("image").node)
    return <button onClick={() => map.at("image").set(undefined)}>Take the picture away</button>;
  return (
    <Upload
      design={map.design}
      label="Trace over a picture…"
      accept="image/*"
      onAdded={(path) => attempt(traceOver(map, path))}
    />
  );
}
