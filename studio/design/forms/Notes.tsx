// Findings, beside what they are about.
import type { VNode } from "preact";
import type { Finding } from "../../engine/protocol";
import { isText } from "../../kit/files";
import { findingText } from "../../views/Findings";
import { type Design, type Located, offsetOf } from "../design";

/** The edit must be of the files as they are now. */
export function applyFix(design: Design, { place, text }: NonNullable<Finding["edit"]>): void {
  const files = design.files.peek();
  const [from, to] = [
    offsetOf(files, place),
    offsetOf(files, { ...place, line: place.end_line, column: place.end_column }),
  ];
  design.change((draft) => draft.change(place.file, [{ from, to, insert: text }]));
}

const mostShown = 4;

export function Notes({ design, notes }: { design: Design; notes: Located[] }): VNode | null {
  if (notes.length === 0) return null;
  const isCurrent = design.session.checked.value?.files === design.session.kit.files.value;
  return (
    <ul class="notes">
      {notes.slice(0, mostShown).map(({ finding, finding: { edit } }, i) => (
        <li key={i} class={finding.severity}>
          <span>{findingText(finding)}</span>
          {edit && isText(edit.place.file) && (
            <button class="small" disabled={!isCurrent} onClick={() => applyFix(design, edit)}>
              Fix it
            </button>
          )}
        </li>
      ))}
      {notes.length > mostShown && <li>And {notes.length - mostShown} more.</li>}
    </ul>
  );
}
