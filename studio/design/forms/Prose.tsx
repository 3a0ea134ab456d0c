// Markdown, with a formatting bar.
import type { EditorView } from "@codemirror/view";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Range } from "../../edit/changes";
import { emphasised, type Formatted, inserted, prefixed } from "../../edit/markdown";
import { Toolbar } from "../../ui/controls";
import { attempt } from "../../ui/notices";
import type { Design } from "../design";
import { CodeBox } from "./CodeBox";
import { askWhatToInsert } from "./Inserting";

type Format = (text: string, selection: Range) => Formatted;

const formats: [label: string, sign: VNode | string, format: Format][] = [
  ["Bold", <b>B</b>, (text, range) => emphasised(text, range, "**")],
  ["Italic", <i>I</i>, (text, range) => emphasised(text, range, "*")],
  ["Heading", "Heading", (text, range) => prefixed(text, range, "## ")],
  ["Bullets", "Bullets", (text, range) => prefixed(text, range, "- ")],
  ["Numbers", "Numbers", (text, range) => prefixed(text, range, "1. ")],
  ["Call-out", "Call-out", (text, range) => prefixed(text, range, "> ")],
];

interface Props {
  design: Design;
  label: string;
  text: string;
  onChange(text: string, isTyped: boolean): void;
}

export function Prose({ design, label, text, onChange }: Props): VNode {
  const editor = useRef<EditorView>();
  const apply = (format: Format | undefined): void => {
    const view = editor.current;
    if (!view || !format) return;
    const { changes, selection } = format(view.state.doc.toString(), view.state.selection.main);
    view.dispatch({ changes, selection: { anchor: selection.from, head: selection.to }, scrollIntoView: true });
    // A dialog that is closing gives the focus back to its button first.
    requestAnimationFrame(() => view.focus());
    view.focus();
  };
  const insert = async (): Promise<void> => {
    const chosen = await askWhatToInsert(design);
    if (chosen) apply((all, range) => inserted(all, range, chosen.text, chosen.isBlock));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const format = formats[["b", "i"].indexOf(event.ctrlKey || event.metaKey ? event.key : "")];
    if (!format) return;
    event.preventDefault();
    event.stopPropagation();
    apply(format[2]);
  };
  return (
    <div class="prose-box" onKeyDownCapture={onKeyDown}>
      <Toolbar label={`Formatting of ${label}`}>
        {formats.map(([name, sign, format]) => (
          <button key={name} aria-label={name} onClick={() => apply(format)}>
            {sign}
          </button>
        ))}
        <button class="strong" onClick={() => attempt(insert())}>
          Insert…
        </button>
      </Toolbar>
      <CodeBox session={design.session} tongue="markdown" {...{ label, text, onChange, editor }} />
    </div>
  );
}
