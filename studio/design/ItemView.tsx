// The chosen item, or a whole section. Every kind has its form, and some have an editor of their own above that.
import type { VNode } from "preact";
import { applied } from "../edit/changes";
import { textIn } from "../edit/draft";
import type { Key } from "../engine/protocol";
import { extensionOf } from "../kit/files";
import { attempt } from "../ui/notices";
import { nounOf, renameItem } from "./actions";
import type { Design } from "./design";
import { Field, Form, looseKey } from "./forms/Field";
import { Help } from "./forms/Help";
import { Notes } from "./forms/Notes";
import { NameBox } from "./forms/Pickers";
import { Prose } from "./forms/Prose";
import { FileGrid } from "./grids/FileGrid";
import { SectionGrid } from "./grids/RecordGrid";
import { Gaps, TableGrid, useChances } from "./grids/TableGrid";
import { askToAdd } from "./ItemDialogs";
import { type Entry, keysOf, sectionNamed, topKey } from "./items";
import { MapEditor } from "./map/MapEditor";
import { askForRoll } from "./RollBuilder";
import { RosterBuilder } from "./RosterBuilder";
import { Slot } from "./slot";

function MarkdownFile({ design, file }: { design: Design; file: string }): VNode | null {
  const raw = ["md", "markdown"].includes(extensionOf(file)) ? textIn(design.files.value.get(file)) : undefined;
  if (raw === undefined) return null;
  const mark = raw.startsWith("\uFEFF") ? "\uFEFF" : "";
  const onChange = (text: string, isTyped: boolean): void => {
    const whole = applied(raw, [{ from: mark.length, to: raw.length, insert: text }]);
    design.change((draft) => draft.write(file, whole), isTyped ? file : undefined);
  };
  return (
    <div class="entry broad">
      <span class="label">In {file}</span>
      <Prose design={design} label={file} text={raw.slice(mark.length).replaceAll("\r\n", "\n")} onChange={onChange} />
      <Notes design={design} notes={design.findingsAt({ file, path: [] })} />
    </div>
  );
}

function TableInFile({ table, id }: { table: Slot; id: string }): VNode {
  const chances = useChances(table, id);
  return (
    <>
      <FileGrid reader={table} keys={[]} chances={chances?.rows} isLive />
      <Gaps axis={chances?.rows} line="row" />
      <Gaps axis={chances?.columns} line="column" />
    </>
  );
}

interface Layout {
  /** The keys to show above its own editor, those that the editor covers, and those to show below it. */
  above?: string[];
  editor?: VNode;
  covered?: string[];
  first?: string[];
}

function layoutOf(slot: Slot, { section, id }: Entry, keys: Key[]): Layout {
  const file = slot.at("file").text;
  const list = keys.find(({ name }) => ["cards", "pieces"].includes(name));
  if (section === "maps")
    return {
      editor: (
        <>
          <MapEditor map={slot} id={id} />
          <FileGrid reader={slot} keys={[]} />
        </>
      ),
      covered: ["features"],
      first: [
        "title",
        "width",
        "height",
        "units",
        "print",
        "audience",
        ...["grid", "hexes"].filter((name) => slot.at(name).node),
      ],
    };
  if (section === "rosters" && !file)
    return {
      above: ["title", "faction", "max_points"],
      editor: <RosterBuilder roster={slot} id={id} />,
      covered: ["units"],
      first: ["limits", "print"],
    };
  if (section === "tables" && file)
    return {
      above: ["title", "roll"],
      editor: <TableInFile table={slot} id={id} />,
      covered: ["rows"],
      first: ["order"],
    };
  if (section === "tables")
    return {
      above: ["title", "roll"],
      editor: <TableGrid table={slot} id={id} />,
      covered: ["rows", "fields", "columns", "headings"],
      first: [...(slot.at("columns").node ? ["column_roll", "column_title"] : []), "order", "clamp", "audience"],
    };
  if (list && file)
    return {
      above: ["title"],
      editor: <FileGrid reader={slot} keys={keysOf(slot.design.reference, list.inner)} />,
      covered: slot.at(list.name).node ? [] : [list.name],
      first: ["size", "back"],
    };
  if (list) return { above: ["title", list.name], first: ["size", "back", "units", "shape", "template"] };
  if (section === "rules")
    return file
      ? { above: ["title"], editor: <MarkdownFile design={slot.design} file={file} />, covered: ["text"] }
      : { first: ["title", "text"] };
  const first = {
    constants: ["value", "note"],
    units: ["title", "side", "type", "count", "symbol", "figures", "stats", "weapons", "audience"],
    unit_types: [
      "title",
      "faction",
      "symbol",
      "figures",
      "points",
      "stats",
      "keywords",
      "weapons",
      "abilities",
      "options",
    ],
    diagrams: ["title", "features", "size", "map"],
    examples: ["title", "of", "dice", "equals", "text"],
    sides: ["title", "colour", "emblem", "text", "roster"],
    scenarios: ["title", "map", "situation", "briefing", "setup", "victory"],
  }[section];
  return { first };
}

export function ItemView({ design, entry }: { design: Design; entry: Entry }): VNode {
  const what = topKey(design.reference, entry.section)?.inner ?? "";
  const [slot, keys] = [new Slot(design, entry), keysOf(design.reference, what)];
  const { above = [], editor, covered = [], first } = layoutOf(slot, entry, keys);
  const title = (
    <NameBox
      aria-label="Title"
      placeholder={entry.title}
      value={slot.at("title").text}
      onCommit={(text) => renameItem(design, entry, entry.id, text)}
    />
  );
  const custom = entry.node.kind === "table" && entry.section !== "constants" ? { title } : undefined;
  const own = design
    .findingsAt(entry)
    .filter(
      ({ path }) =>
        entry.node.kind === "table" && (path.length === 2 || (path.length === 3 && covered.includes(String(path[2])))),
    );
  return (
    <>
      <Notes design={design} notes={own} />
      {above.length > 0 && (
        <div class="form">
          {above
            .flatMap((name) => keys.filter((key) => key.name === name))
            .map((key) => (
              <Field
                key={key.name}
                slot={slot.at(key.name)}
                of={key}
                children={key.name === "title" ? title : undefined}
              />
            ))}
        </div>
      )}
      {editor}
      <Form slot={slot} what={what} without={["id", ...above, ...covered]} first={first} custom={custom} />
    </>
  );
}

function SheetOfItems({ slot, of }: { slot: Slot; of: Key }): VNode {
  const { reference } = slot.design;
  const keys = keysOf(reference, of.inner);
  const items = slot.design.entriesOf(of.name).map(({ id }) => id);
  return (
    <>
      <FileGrid reader={slot} keys={keys} />
      <FileGrid
        reader={slot.at("options")}
        keys={keysOf(reference, keys.find(({ name }) => name === "options")?.inner)}
      />
      <details class="more">
        <summary>How it is read</summary>
        <Form slot={slot} what={of.beside ?? ""} without={items} />
      </details>
    </>
  );
}

export function SectionView({ design, name }: { design: Design; name: string }): VNode | null {
  const key = topKey(design.reference, name);
  if (!key) return null;
  if (!sectionNamed(design.reference, name)) {
    const slot = new Slot(design, { file: design.fileFor(name), path: [name] });
    if (key.type === "list") return <Field slot={slot} of={key} />;
    return (
      <Form
        slot={slot}
        what={key.inner ?? ""}
        first={
          name === "kit" ? ["title", "subtitle", "author", "units", "paper", "theme", "cover", "blurb"] : undefined
        }
      />
    );
  }
  const sheets = design.sheetsOf(name);
  const newSheet = new Slot(design, { file: design.fileFor(name), path: [name, "file"] });
  const fileKey = keysOf(design.reference, key.beside).find((other) => other.name === "file");
  return (
    <>
      <p>
        <Help text={key.help} />
      </p>
      {sheets.map((spot) => (
        <SheetOfItems key={spot.file} slot={new Slot(design, spot)} of={key} />
      ))}
      {(sheets.length === 0 || design.entriesOf(name).length > 0) && <SectionGrid design={design} of={key} />}
      <div class="buttons start">
        <button onClick={() => attempt(askToAdd(design, name))}>New {nounOf(design, name)}…</button>
        {["procedures", "odds"].includes(name) && (
          <button onClick={() => attempt(askForRoll(design))}>Build a common roll…</button>
        )}
      </div>
      {fileKey && sheets.length === 0 && (
        <Field slot={newSheet} of={looseKey("or_from_a_spreadsheet", { type: "file", help: fileKey.help })} />
      )}
    </>
  );
}
