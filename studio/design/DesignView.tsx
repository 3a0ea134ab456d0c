// The Design view: the outline, and the chosen item's editor.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { engines, reference } from "../engine/engine";
import type { Session } from "../session";
import { attempt } from "../ui/notices";
import { capitalised } from "../ui/words";
import { Mistakes } from "../views/Findings";
import { UndoButtons } from "../views/Undoing";
import { copyItem, moveItem, neighbourOf, nounOf } from "./actions";
import type { Design } from "./design";
import { applyFix } from "./forms/Notes";
import { askToDelete, askToRename } from "./ItemDialogs";
import { type Entry, headingOf } from "./items";
import { ItemView, SectionView } from "./ItemView";
import { Outline } from "./Outline";

function ItemTools({ design, entry }: { design: Design; entry: Entry }): VNode {
  return (
    <div class="item-tools">
      <span class="help">
        {capitalised(nounOf(design, entry.section))} {entry.id && <code>{entry.id}</code>}
      </span>
      <button onClick={() => attempt(askToRename(design, entry))}>Rename</button>
      <button onClick={() => copyItem(design, entry)}>Copy</button>
      {([-1, 1] as const).map((by) => (
        <button key={by} disabled={!neighbourOf(design, entry, by)} onClick={() => moveItem(design, entry, by)}>
          {by < 0 ? "Move up" : "Move down"}
        </button>
      ))}
      <button onClick={() => attempt(askToDelete(design, [entry]))}>Delete</button>
    </div>
  );
}

function Chosen({ design, onOutline }: { design: Design; onOutline(): void }): VNode {
  const { session } = design;
  const [entry, chosen, body] = [design.entry.value, design.chosen.value, useRef<HTMLDivElement>(null)];
  const section = String(chosen.path[0]);
  const key = JSON.stringify(entry ? [entry.file, entry.path] : section);
  useLayoutEffect(() => void body.current?.scrollTo(0, 0), [key]);
  // A field or a cell that is wanted has shown itself by now. For the item as a whole, what follows its title will do.
  const wanted = design.wanted.value;
  useEffect(() => {
    const controls = body.current?.querySelectorAll<HTMLElement>("input:not([hidden]), select, .cm-content") ?? [];
    if (design.wanted.peek())
      [...controls].find((control) => control.ariaLabel !== "Title")?.focus({ preventScroll: true });
    design.wanted.value = null;
  }, [wanted]);
  const spot = entry ?? { file: design.entriesOf(section)[0]?.file ?? design.fileFor(section), path: [section] };
  return (
    <section class="designing" aria-label="Item">
      <div class="toolbar">
        <button class="to-outline" onClick={onOutline}>
          ‹ Outline
        </button>
        <h2>{entry?.title ?? headingOf(section)}</h2>
        <UndoButtons session={session} />
        <button title="See this in the kit's own text" onClick={() => design.showText(spot)}>
          Text
        </button>
        <button
          class="to-pages"
          aria-pressed={!session.isRoomy.value}
          onClick={() => session.setRoomy(!session.isRoomy.value)}
        >
          Pages
        </button>
      </div>
      {design.unreadable.value.map((file) => (
        <p key={file} class="band stale" role="status">
          <span>The text of {file} has a mistake, so its items are not shown here.</span>
          <button
            onClick={() =>
              session.showText(
                design.findingsAt({ file, path: [] })[0]?.finding.place ?? {
                  file,
                  line: 1,
                  column: 1,
                  end_line: 1,
                  end_column: 1,
                },
              )
            }
          >
            Mend it
          </button>
        </p>
      ))}
      <div class="scrolls item" ref={body} key={key} data-section={entry && section}>
        {entry && <ItemTools design={design} entry={entry} />}
        {entry ? <ItemView design={design} entry={entry} /> : <SectionView design={design} name={section} />}
      </div>
      <Mistakes session={session} onFix={(edit) => applyFix(design, edit)} />
    </section>
  );
}

/** A phone has room for only one of the two. */
export function DesignView({ session }: { session: Session }): VNode {
  const { design } = session;
  // The worker that answers the editors takes a moment to start.
  const isChecked = session.checked.value !== null;
  useEffect(() => void (isChecked && engines.jobs.about(session.snapshot.peek())), [isChecked]);
  const isAtOutline = useSignal(false);
  useEffect(() => void (isAtOutline.value = false), [design.chosen.value]);
  return (
    <div class="design" data-outline={isAtOutline.value}>
      {reference.value ? (
        <>
          <Outline design={design} />
          <Chosen design={design} onOutline={() => (isAtOutline.value = true)} />
        </>
      ) : (
        <p class="waiting">{session.checkFault.value ?? "Reading the kit…"}</p>
      )}
    </div>
  );
}
