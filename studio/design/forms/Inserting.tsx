// What can be put into prose: an item, a value, a chance, a link, a picture or an icon.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { StepsBox } from "../../editor/StepsBox";
import type { Item } from "../../engine/protocol";
import { pictureType, sortedPaths } from "../../kit/files";
import { SearchBox, Switch } from "../../ui/controls";
import { Dialog, put } from "../../ui/Dialog";
import { capitalised } from "../../ui/words";
import { useEngine } from "../asking";
import type { Design } from "../design";
import { IconSearch } from "./Icons";
import { Upload } from "./Pickers";

interface Insertion {
  text: string;
  isBlock: boolean;
}

interface Props {
  design: Design;
  give(insertion?: Insertion): void;
}

/** The sections of which {{ show }} can print an item. */
export const showable =
  "tables modifiers procedures odds examples diagrams flowcharts maps tracks decks counters scenarios rulings weapons abilities factions rosters units sides rules".split(
    " ",
  );

type Choice = [title: string, detail: string, insertion: Insertion];

function Choices({ choices, none, give }: { choices: Choice[]; none: string; give: Props["give"] }): VNode {
  const query = useSignal("");
  const matching = choices.filter(([title, detail]) =>
    `${title} ${detail}`.toLowerCase().includes(query.value.toLowerCase()),
  );
  if (choices.length === 0) return <p class="help">{none}</p>;
  return (
    <>
      {choices.length > 8 && <SearchBox label="Search" query={query} />}
      <ul class="entries rows-limited">
        {matching.slice(0, 200).map(([title, detail, insertion]) => (
          <li key={`${detail} ${insertion.text}`}>
            <button onClick={() => give(insertion)}>
              <strong>{title}</strong> <span>{detail}</span>
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

/** A call of it with the first value of each input, to be changed. */
export function callOf({ id, inputs }: Item): string {
  return `${id}(${inputs.map(({ values, modifiers }) => values[0]?.steps ?? (modifiers.length > 0 ? "[]" : "1")).join(", ")})`;
}

function Chance({ design, give }: Props): VNode {
  const steps = useSignal("2d6 >= 7");
  const { answer } = useEngine(design.session, (engine) => engine.ask("odds", { steps: steps.value }), [steps.value]);
  const outcomes = answer?.value?.outcomes;
  const isTest =
    outcomes?.every(({ number }) => number === null) &&
    outcomes.every(({ label }) => /^(true|false|yes|no)$/i.test(label));
  const percent = outcomes?.find(({ label }) => /^(true|yes)$/i.test(label))?.exactly.percent ?? "0%";
  const mean = answer?.value?.mean?.text;
  const procedures = design.session.outline.value?.items.filter(({ section }) => section === "procedures") ?? [];
  const said = isTest
    ? `It happens ${percent} of the time.`
    : mean
      ? `Its average is ${mean}. For a chance, compare it with something, as in >= 1.`
      : "";
  return (
    <>
      <StepsBox
        label="The roll"
        steps={steps.value}
        session={design.session}
        onChange={(text) => (steps.value = text)}
      />
      <div class="buttons start">
        {procedures.slice(0, 8).map((item) => (
          <button key={item.id} class="small" onClick={() => (steps.value = callOf(item))}>
            {item.title}
          </button>
        ))}
      </div>
      <p role="status">
        {said || capitalised(answer?.findings[0]?.message ?? (outcomes ? "Compare it with a result." : "…"))}
      </p>
      <button
        class="main"
        disabled={!said}
        onClick={() => give({ text: `{{ ${isTest ? "percent" : "mean"} ${steps.value.trim()} }}`, isBlock: false })}
      >
        Insert the {isTest || !mean ? "chance" : "average"}
      </button>
    </>
  );
}

function Pane({ design, give, kind }: Props & { kind: string }): VNode {
  const nounOf = (section: string): string =>
    design.reference.sections.find(({ name }) => name === section)?.noun ?? "";
  const items = (sections: string[], text: (id: string) => string, isBlock: boolean): Choice[] =>
    sections.flatMap((section) =>
      design.namesOf(section).map(({ id, title }): Choice => [title, nounOf(section), { text: text(id), isBlock }]),
    );
  const picture = (path: string): Insertion => ({
    text: `![](${path.includes(" ") ? `<${path}>` : path})`,
    isBlock: true,
  });
  if (kind === "chance") return <Chance design={design} give={give} />;
  if (kind === "icon")
    return <IconSearch design={design} onPick={(name) => give({ text: `{{ icon ${name} }}`, isBlock: false })} />;
  if (kind === "item")
    return (
      <Choices
        give={give}
        choices={items(showable, (id) => `{{ show ${id} }}`, true)}
        none="Add a table to the game first."
      />
    );
  if (kind === "link")
    return (
      <Choices
        give={give}
        choices={items(["rules", ...showable.slice(0, -1)], (id) => `[](#${id})`, false)}
        none="There is nothing to link to yet."
      />
    );
  if (kind === "picture") {
    const paths = sortedPaths(design.files.value).filter(pictureType);
    return (
      <>
        <Choices
          give={give}
          choices={paths.map((path) => [path, "", picture(path)])}
          none="The kit has no pictures yet."
        />
        <Upload design={design} accept="image/*" onAdded={(path) => give(picture(path))} label="Add a picture…" />
      </>
    );
  }
  const constants = design.entriesOf("constants").map(({ id, title }): Choice => {
    const value = design.session.outline.value?.items.find(
      (item) => item.section === "constants" && item.id === id,
    )?.value;
    return [title, value ?? "", { text: `{{ ${id} }}`, isBlock: false }];
  });
  const totals = design
    .namesOf("sides")
    .flatMap(({ id, title }) =>
      ["figures", "points"].map((total): Choice => [
        title,
        `its ${total}`,
        { text: `{{ sides.${id}.${total} }}`, isBlock: false },
      ]),
    );
  return (
    <Choices
      give={give}
      choices={[...constants, ...totals]}
      none="Add a number to the game first, such as a move or a range."
    />
  );
}

function InsertDialog({ design, give }: Props): VNode {
  const kind = useSignal("item");
  const kinds = {
    item: "Table or item",
    value: "Value",
    chance: "Chance",
    link: "Link",
    picture: "Picture",
    icon: "Icon",
  };
  return (
    <Dialog title="Insert" onClose={() => give()}>
      <Switch
        label="What to insert"
        value={kind.value}
        options={Object.entries(kinds)}
        onChange={(value) => (kind.value = value)}
      />
      <Pane key={kind.value} design={design} give={give} kind={kind.value} />
      <div class="buttons">
        <button onClick={() => give()}>Cancel</button>
      </div>
    </Dialog>
  );
}

export const askWhatToInsert = (design: Design): Promise<Insertion | undefined> =>
  put<Insertion>((give) => <InsertDialog design={design} give={give} />);
