// Steps or Markdown in a form, with the editor's colours, completion and help.
import { Annotation } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import type { MutableRef } from "preact/hooks";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { languageOf } from "../../editor/scanner";
import { assistance, basics, differenceTo, isTyping, knowledgeOf } from "../../editor/setup";
import { reference } from "../../engine/engine";
import type { Session } from "../../session";

interface Props {
  session: Session;
  label: string;
  tongue: "steps" | "markdown";
  text: string;
  onChange(text: string, isTyped: boolean): void;
  editor?: MutableRef<EditorView | undefined>;
}

const fromKit = Annotation.define<boolean>();

class Space extends WidgetType {
  toDOM(): HTMLElement {
    return Object.assign(document.createElement("span"), { textContent: " " });
  }
}

const space = Decoration.replace({ widget: new Space() });

/** A paragraph that was broken into lines to suit a text editor reads on, as it will print. */
const joinedLines = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const breaks = doc.toString().matchAll(/^(?![|#]| {4}).{89,}[^\s\\]\n(?=[\p{L}(]|\*+\p{L}|\d+ |\{\{ (?!show))/gmu);
  return Decoration.set(
    Array.from(breaks, ({ index, 0: line }) => space.range(index + line.length - 1, index + line.length)),
  );
});

const forProse = [joinedLines, EditorView.contentAttributes.of({ spellcheck: "true", autocapitalize: "sentences" })];

export function CodeBox(props: Props): VNode {
  const [parent, own, latest] = [useRef<HTMLDivElement>(null), useRef<EditorView>(), useRef(props)];
  const { session, label, tongue, text, editor = own } = (latest.current = props);
  useLayoutEffect(() => {
    const extensions = [
      basics(label),
      assistance(knowledgeOf(session, { tongue, root: "kit" }), session),
      languageOf({ tongue, root: "kit", reference: reference.peek() }),
      tongue === "markdown" ? forProse : [],
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (docChanged && !transactions.some((change) => change.annotation(fromKit)))
          latest.current.onChange(state.doc.toString(), transactions.every(isTyping));
      }),
    ];
    const view = (editor.current = new EditorView({ doc: text, extensions, parent: parent.current ?? undefined }));
    return () => view.destroy();
  }, [session, label, tongue]);
  useLayoutEffect(() => {
    const view = editor.current;
    if (view && view.state.doc.toString() !== text)
      view.dispatch({ changes: differenceTo(view.state.doc, text), annotations: fromKit.of(true) });
  }, [text]);
  return <div class={`code-box of-${tongue}`} ref={parent} />;
}
