import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import type { Key } from "../engine/protocol";
import { itemsFor, type Knowledge, type Role, wordAt } from "./context";
import { functionHelp, itemHelp, keyHelp } from "./help";

const words = (labels: readonly string[] | undefined, detail?: string): Completion[] =>
  [...new Set(labels)].map((label) => ({ label, detail }));

function keyOptions(keys: Key[], inHeader: boolean, hasValue: boolean): Completion[] {
  return keys
    .filter((key) => !inHeader || key.inner !== null || key.type === "table")
    .map((key) => ({
      label: key.name,
      apply: inHeader || hasValue ? key.name : `${key.name} = `,
      boost: key.required ? 1 : 0,
      info: () => keyHelp(key),
    }));
}

function itemOptions(role: Role, knowledge: Knowledge): Completion[] {
  return itemsFor(role, knowledge).map((item) => ({
    label: item.id,
    detail: item.noun,
    boost: 1,
    info: () => itemHelp(item),
  }));
}

function valueOptions(role: Role & { is: "value" }, knowledge: Knowledge): Completion[] {
  const type = role.of?.type ?? "";
  if (type === "boolean") return words(["true", "false"]);
  const open = { icon: knowledge.dialect().reference?.icons, file: knowledge.paths(), audience: knowledge.audiences() }[
    type
  ];
  const options = open ? words(open) : [...words(role.of?.choices), ...itemOptions(role, knowledge)];
  return role.isQuoted ? options : options.map((option) => ({ ...option, apply: JSON.stringify(option.label) }));
}

function stepsOptions(role: Role & { is: "steps" }, knowledge: Knowledge): Completion[] {
  const reference = knowledge.dialect().reference;
  if (role.isQuoted) return words(knowledge.items().flatMap((item) => item.members));
  if (role.afterDirective === "icon") return words(reference?.icons, "icon");
  if (["show", "mark", "page"].includes(role.afterDirective)) return itemOptions(role, knowledge);
  const functions = words(
    reference?.functions.map(({ name }) => name),
    "function",
  );
  return [
    ...itemOptions(role, knowledge),
    ...functions.map((option) => ({ ...option, info: () => functionHelp(option.label, knowledge) ?? null })),
    ...words(role.mayBeDirective ? reference?.directives : reference?.keywords),
  ];
}

function complete(context: CompletionContext, knowledge: Knowledge): CompletionResult | null {
  const word = wordAt(context.state, context.pos, knowledge);
  if (!word) return null;
  const { role, from } = word;
  const typed = context.state.sliceDoc(from, context.pos);
  const isInvited = role.is === "link" || (role.is !== "key" && role.isQuoted);
  // Numbers and dice are not the start of any name.
  if (!context.explicit && (typed === "" ? !isInvited : role.is === "steps" && /^(\d|d(\d|$))/.test(typed)))
    return null;
  const hasValue = /^\s*=/.test(context.state.sliceDoc(word.to, word.to + 9));
  if (role.is === "key") return { from, options: keyOptions(role.among, role.inHeader, hasValue) };
  if (role.is === "value") return { from, options: valueOptions(role, knowledge) };
  return { from, options: role.is === "steps" ? stepsOptions(role, knowledge) : itemOptions(role, knowledge) };
}

export function completion(knowledge: Knowledge): Extension {
  return autocompletion({ override: [(context) => complete(context, knowledge)], icons: false });
}
