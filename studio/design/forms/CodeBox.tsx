// Steps or Markdown in a form, with the editor's colours, completion and help.
import { Annotation } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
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

export function CodeBox(props: Props): VNode {
  const [parent, own, latest] = [useRef<HTMLDivElement>(null), useRef<EditorView>(), useRef(props)];
  const { session, label, tongue, text, editor = own } = (latest.current = props);
  useLayoutEffect(() => {
    const extensions = [
      basics(label),
      assistance(knowledgeOf(session, { tongue, root: "kit" }), session),
      languageOf({ tongue, root: "kit", reference: reference.peek() }),
      EditorView.contentAttributes.of(tongue === "markdown" ? { spellcheck: "true", autocapitalize: "sentences" } : {}),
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
