// What every editor has, from a whole file to the box for a question.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, syntaxHighlighting } from "@codemirror/language";
import type { Extension, Text, Transaction } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, tooltips } from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";
import { type Change, difference } from "../edit/changes";
import type { Place } from "../engine/protocol";
import { reference } from "../engine/engine";
import type { Session } from "../session";
import { completion } from "./completion";
import type { Knowledge } from "./context";
import { help } from "./help";
import type { Dialect } from "./scanner";

const classes = tagHighlighter([
  { tag: tags.comment, class: "is-comment" },
  { tag: tags.heading, class: "is-heading" },
  { tag: tags.propertyName, class: "is-key" },
  { tag: tags.string, class: "is-text" },
  { tag: [tags.number, tags.atom], class: "is-number" },
  { tag: [tags.keyword, tags.meta], class: "is-keyword" },
  { tag: tags.variableName, class: "is-name" },
  { tag: tags.punctuation, class: "is-mark" },
  { tag: tags.strong, class: "is-strong" },
  { tag: tags.emphasis, class: "is-emphasis" },
  { tag: tags.link, class: "is-link" },
]);

export function knowledgeOf(session: Session | undefined, dialect: Omit<Dialect, "reference">): Knowledge {
  return {
    dialect: () => ({ ...dialect, reference: reference.peek() }),
    items: () => session?.outline.peek()?.items ?? [],
    audiences: () =>
      session?.outline
        .peek()
        ?.audiences.slice(1)
        .map(({ id }) => id) ?? [],
    paths: () => [...(session?.kit.files.peek().keys() ?? [])],
  };
}

/** Dictation and some keyboards insert several lines at once. Left to the browser, that can lose a line end. */
const insertLines = EditorView.domEventHandlers({
  beforeinput({ inputType, data, cancelable }, view) {
    if (inputType !== "insertText" || !cancelable || !data?.includes("\n")) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.paste", scrollIntoView: true });
    return true;
  },
});

/** Only typing runs together in the history, so that to undo a fix or a paste does not take back the words before it. */
export const isTyping = (change: Transaction): boolean =>
  change.isUserEvent("input.type") || change.isUserEvent("delete");

/** For a box whose text is no part of the kit. */
export const ownHistory: Extension = [history(), keymap.of(historyKeymap)];

export function basics(label: string): Extension {
  return [
    insertLines,
    highlightSpecialChars(),
    bracketMatching(),
    syntaxHighlighting(classes),
    tooltips({ position: "fixed" }),
    keymap.of(defaultKeymap),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}

export function assistance(knowledge: Knowledge, session: Session | undefined): Extension {
  return [completion(knowledge), help(knowledge, (place) => session?.reveal(place))];
}

export function rangeOf(doc: Text, place: Place): { from: number; to: number } {
  const offset = (number: number, column: number): number => {
    const line = doc.line(Math.max(1, Math.min(number, doc.lines)));
    return line.from + [...line.text].slice(0, column - 1).join("").length;
  };
  const from = offset(place.line, place.column);
  return { from, to: Math.max(from, offset(place.end_line, place.end_column)) };
}

/** Changes only what differs, so that the cursor and the scroll keep their places. */
export const differenceTo = (doc: Text, text: string): Change => difference(doc.toString(), text);
