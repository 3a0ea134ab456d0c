// A box for a question, with the editor's colours, completion and help.
import { Compartment } from "@codemirror/state";
import { EditorView, placeholder } from "@codemirror/view";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { reference } from "../engine/engine";
import type { Session } from "../session";
import { languageOf } from "./scanner";
import { assistance, basics, differenceTo, knowledgeOf, ownHistory } from "./setup";

const language = new Compartment();

interface Props {
  label: string;
  steps: string;
  session: Session | undefined;
  onChange(steps: string): void;
}

export function StepsBox(props: Props): VNode {
  const [parent, editor, latest] = [useRef<HTMLDivElement>(null), useRef<EditorView>(), useRef(props)];
  latest.current = props;
  useLayoutEffect(() => {
    const extensions = [
      basics(props.label),
      ownHistory,
      assistance(knowledgeOf(props.session, { tongue: "steps", root: "kit" }), props.session),
      language.of([]),
      placeholder("Type a roll, such as 2d6 + 1"),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged && state.doc.toString() !== latest.current.steps) latest.current.onChange(state.doc.toString());
      }),
    ];
    const view = (editor.current = new EditorView({
      doc: props.steps,
      extensions,
      parent: parent.current ?? undefined,
    }));
    return () => view.destroy();
  }, [props.session, props.label]);
  useLayoutEffect(() => {
    editor.current?.dispatch({ changes: differenceTo(editor.current.state.doc, props.steps) });
  }, [props.steps]);
  useLayoutEffect(() => {
    editor.current?.dispatch({
      effects: language.reconfigure(languageOf({ tongue: "steps", root: "kit", reference: reference.value })),
    });
  }, [reference.value, props.session, props.label]);
  return <div class="steps-box" ref={parent} />;
}
