// Help on hover, and the way to a definition.
import type { Extension } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap } from "@codemirror/view";
import type { Item, Key, Place } from "../engine/protocol";
import { openManual } from "../manual/manual";
import { capitalised } from "../ui/words";
import { itemNamed, type Knowledge, type Word, wordAt } from "./context";

function element(tag: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function linkButton(label: string, run: () => void): HTMLElement {
  return Object.assign(element("button", label), { className: "link", onclick: run });
}

/** The engine's help has code, emphasis, and links into the manual. */
function fromMarkdown(text: string): HTMLElement {
  const pieces = text.split(/(`[^`]+`|\[[^\]]+\]\([^)]+\))/).map((piece) => {
    const [, label, target] = /^\[(.+)\]\((.+)\)$/.exec(piece) ?? [];
    if (label && target) return linkButton(label.replaceAll("`", ""), () => openManual(target));
    return piece.startsWith("`") ? element("code", piece.slice(1, -1)) : piece.replaceAll("*", "");
  });
  return element("p", ...pieces);
}

const card = (title: string, ...body: HTMLElement[]): HTMLElement =>
  Object.assign(element("div", element("strong", title), ...body), { className: "help-card" });

export function keyHelp(key: Key): HTMLElement {
  const facts = [
    key.choices.length > 0 ? `One of: ${key.choices.map((choice) => `\`${choice}\``).join(", ")}.` : "",
    key.default && `The default is \`${key.default}\`.`,
    key.required ? "It is required." : "",
  ];
  return card(key.name, fromMarkdown([key.help, ...facts].join(" ")));
}

export function functionHelp(name: string, knowledge: Knowledge): HTMLElement | undefined {
  const forms = knowledge.dialect().reference?.functions.filter((form) => form.name === name) ?? [];
  if (forms.length === 0) return undefined;
  return element(
    "div",
    ...forms.map((form) => card(form.signature, fromMarkdown(`${form.help} For example, \`${form.example}\`.`))),
  );
}

export function itemHelp(item: Item): HTMLElement {
  const inputs = item.inputs.map(({ name }) => name).join(", ");
  const title = item.value ? `${item.id} = ${item.value}` : inputs ? `${item.id}(${inputs})` : item.id;
  // A kit's own words are only ever text.
  return card(
    title,
    element("p", `${capitalised(item.noun)}: ${item.title}`),
    ...(item.note ? [element("p", item.note)] : []),
  );
}

function helpFor(word: Word, knowledge: Knowledge, reveal: (place: Place) => void): HTMLElement | undefined {
  const key = word.role.is === "key" ? word.role.among.find(({ name }) => name === word.text) : undefined;
  if (key) return keyHelp(key);
  const item = itemNamed(word, knowledge);
  if (!item) return word.role.is === "steps" ? functionHelp(word.text, knowledge) : undefined;
  const [shown, place] = [itemHelp(item), item.place];
  if (place) shown.append(linkButton(`Go to it, in ${place.file}`, () => reveal(place)));
  return shown;
}

export function definitionAt(view: EditorView, position: number, knowledge: Knowledge): Place | undefined {
  const word = wordAt(view.state, position, knowledge);
  return (word && itemNamed(word, knowledge)?.place) ?? undefined;
}

export function help(knowledge: Knowledge, reveal: (place: Place) => void): Extension {
  const goFrom = (view: EditorView, position: number | null): boolean => {
    const place = position === null ? undefined : definitionAt(view, position, knowledge);
    if (place) reveal(place);
    return place !== undefined;
  };
  return [
    hoverTooltip((view, position) => {
      const word = wordAt(view.state, position, knowledge);
      const dom = word && helpFor(word, knowledge, reveal);
      return word && dom ? { pos: word.from, end: word.to, above: true, create: () => ({ dom }) } : null;
    }),
    keymap.of([{ key: "F12", run: (view) => goFrom(view, view.state.selection.main.head) }]),
    EditorView.domEventHandlers({
      mousedown: (event, view) => (event.ctrlKey || event.metaKey) && goFrom(view, view.posAtCoords(event)),
    }),
  ];
}
