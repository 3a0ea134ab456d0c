// The questions that come before an item is added, renamed or deleted.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { isWorkbook } from "../kit/files";
import { askForText, Dialog, FormEnd, put } from "../ui/Dialog";
import { capitalised, count } from "../ui/words";
import { addItem, deleteItems, nounOf, probesFor, renameItem, usesOf } from "./actions";
import { type Design, isAt } from "./design";
import { Help } from "./forms/Help";
import { type Entry, faultOfId, groupsOf, idFor, type Named, type Spot, topKey } from "./items";
import { renamedRows } from "./references";
import { askForRoll } from "./RollBuilder";
import { sheetsIn } from "./workbook";

const article = (noun: string): string => `${/^[aeio]/.test(noun) ? "An" : "A"} ${noun}`;

export async function askToAdd(design: Design, section: string): Promise<void> {
  const title = await askForText({
    title: article(`new ${nounOf(design, section)}`),
    label: section === "constants" ? "Its name" : "Its title",
    verb: "Add",
    initial: "",
    help: topKey(design.reference, section)?.help ?? "",
    fault: (text) => (text === "" ? "Give it a name. You can change it later." : undefined),
  });
  if (title !== undefined) addItem(design, section, title);
}

export async function askWhatToAdd(design: Design): Promise<void> {
  const choice = await put<string>((give) => {
    const tile = (value: string, title: string, help: string): VNode => (
      <li key={value}>
        <button onClick={() => give(value)}>
          <strong>{title}</strong> <Help text={help} isPlain />
        </button>
      </li>
    );
    return (
      <Dialog title="Add to the game" isWide onClose={() => give()}>
        {groupsOf(design.reference).map(({ title, sections }, i) => (
          <section key={title}>
            <h3>{title}</h3>
            <ul class="tiles">
              {sections.flatMap(({ name }, j) => [
                tile(name, capitalised(nounOf(design, name)), topKey(design.reference, name)?.help ?? ""),
                i === 0 &&
                  j === 1 &&
                  tile("", "Common roll", "Hit, wound and save, an opposed roll, or a roll on a table."),
              ])}
            </ul>
          </section>
        ))}
        <div class="buttons">
          <button onClick={() => give()}>Cancel</button>
        </div>
      </Dialog>
    );
  });
  if (choice !== undefined) await (choice ? askToAdd(design, choice) : askForRoll(design));
}

/** A workbook is never written to, so these are the references that a renaming cannot change. */
async function workbookUses(design: Design, entry: Named): Promise<Spot[]> {
  const [files, spots] = [design.files.peek(), [] as Spot[]];
  for (const file of [...files.keys()].filter(isWorkbook)) {
    for (const { name, rows } of (await sheetsIn(design, file)).value ?? []) {
      const before = rows.map(({ cells }) => cells);
      const after = renamedRows(files, design.reference, probesFor(design, entry), file, before);
      const row = rows.find((_, i) => i > 0 && String(after[i]) !== String(before[i]));
      if (row) spots.push({ file, path: [name, row.line, 0] });
    }
  }
  return spots;
}

function UseList({ design, spots, onGo }: { design: Design; spots: Spot[]; onGo(): void }): VNode {
  const nameOf = (spot: Spot): string => {
    const entry = design.entryAt(spot);
    if (entry) return `${capitalised(nounOf(design, entry.section))}: ${entry.title}`;
    return isWorkbook(spot.file) ? `${spot.file}, sheet ${spot.path[0]}` : spot.file;
  };
  const go = (spot: Spot): void => {
    onGo();
    if (!design.reveal(spot)) design.showText(spot);
  };
  return (
    <ul class="rows">
      {[...new Map(spots.map((spot) => [nameOf(spot), spot]))].map(([name, spot]) => (
        <li key={name}>
          <button type="button" class="link" onClick={() => go(spot)}>
            {name}
          </button>
        </li>
      ))}
    </ul>
  );
}

function RenameDialog({
  design,
  entry,
  fixed,
  close,
}: {
  design: Design;
  entry: Entry;
  fixed: Spot[];
  close(): void;
}): VNode {
  const hasTitle = entry.node.kind === "table" && entry.section !== "constants";
  const [title, typedId, fault] = [useSignal(entry.title), useSignal<string | undefined>(undefined), useSignal("")];
  const taken = design.takenIn(entry.section);
  const isTaken = (other: string): boolean => other !== entry.id && taken(other);
  const follows = title.value !== entry.title && fixed.length === 0;
  const id =
    typedId.value ?? (follows || !entry.id ? idFor(title.value, nounOf(design, entry.section), isTaken) : entry.id);
  const uses = usesOf(design, entry).length;
  const submit = (event: Event): void => {
    event.preventDefault();
    fault.value = id === entry.id ? "" : (faultOfId(id, isTaken) ?? "");
    if (fault.value) return;
    close();
    renameItem(design, entry, id, hasTitle ? title.value.trim() : undefined);
  };
  return (
    <Dialog title={`Rename ${entry.title}`} onClose={close}>
      <form onSubmit={submit}>
        {hasTitle && (
          <label class="field">
            <span>Title, as it prints</span>
            <input value={title} onInput={(event) => (title.value = event.currentTarget.value)} />
          </label>
        )}
        <label class="field">
          <span>Short name, which rolls and links use</span>
          <input
            value={id}
            autocapitalize="off"
            spellcheck={false}
            onInput={(event) => (typedId.value = event.currentTarget.value.trim())}
          />
        </label>
        <p class="help">{uses > 0 ? `${count(uses, "reference")} to it will follow.` : "Nothing else refers to it."}</p>
        {fixed.length > 0 && (
          <p class="fault">
            A workbook names it too, and Muster cannot change that. Turn it into CSV first, or change it in its own
            program.
          </p>
        )}
        {fixed.length > 0 && <UseList design={design} spots={fixed} onGo={close} />}
        <FormEnd fault={fault.value} verb="Rename" onCancel={close} />
      </form>
    </Dialog>
  );
}

export async function askToRename(design: Design, entry: Entry): Promise<void> {
  const fixed = await workbookUses(design, entry);
  await put((give) => <RenameDialog design={design} entry={entry} fixed={fixed} close={() => give()} />);
}

/** It asks only if something else uses them. */
export async function mayDelete(design: Design, entries: Named[]): Promise<boolean> {
  const all = await Promise.all(
    entries.map(async (entry) => [...usesOf(design, entry), ...(await workbookUses(design, entry))]),
  );
  const uses = all.flat().filter((spot) => !entries.some((entry) => isAt(spot, entry)));
  const name = entries.length > 1 ? count(entries.length, "item") : entries[0]?.title;
  const isSure =
    uses.length === 0 ||
    (await put<boolean>((give) => (
      <Dialog title={`Delete ${name}?`} onClose={() => give()}>
        <p>These use it. Each will show a mistake until you change it.</p>
        <UseList design={design} spots={uses} onGo={() => give()} />
        <div class="buttons">
          <button onClick={() => give()}>Cancel</button>
          <button class="main" onClick={() => give(true)}>
            Delete it anyway
          </button>
        </div>
      </Dialog>
    )));
  return isSure === true;
}

export async function askToDelete(design: Design, entries: Entry[]): Promise<void> {
  if (await mayDelete(design, entries)) deleteItems(design, entries);
}
