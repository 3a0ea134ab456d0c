// A form, made from one of the engine's tables of keys. A key's type chooses its control.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useId, useMemo, useRef } from "preact/hooks";
import { childrenOf } from "../../edit/toml";
import { typedValue } from "../../edit/values";
import type { Key } from "../../engine/protocol";
import { Check } from "../../ui/controls";
import { plain } from "../../ui/words";
import { isAt } from "../design";
import { keysOf, mainKey } from "../items";
import type { Slot } from "../slot";
import { CodeBox } from "./CodeBox";
import { Help } from "./Help";
import { IconPicker } from "./Icons";
import { ListField, Pairs } from "./Lists";
import { Notes } from "./Notes";
import {
  AudiencePicker,
  Choice,
  ColourPicker,
  FilePicker,
  Flag,
  OpenChoice,
  optionsFor,
  TextBox,
  Ticks,
} from "./Pickers";
import { Prose } from "./Prose";

export interface Control {
  slot: Slot;
  of: Key;
  label: string;
  helpId?: string;
  /** Emptying it leaves its place, as in a list. */
  keepsEmpty?: boolean;
}

export const looseKey = (name: string, more: Partial<Key> = {}): Key => ({
  ...{ name, type: "any", help: "", choices: [], default: "", required: false, range: null },
  ...{ section: "", inner: null, beside: null, by_name: false, ...more },
});

const labels: Record<string, string> = {
  audience: "Who sees it",
  of: "The question",
  id: "Short name",
  accept: "Accepted warnings",
};
export const labelOf = ({ name }: Key): string => labels[name] ?? plain(name);

/** Some of the manual's words are about how to write what a control already shows. */
function helpOf({ name, type, help }: Key): string {
  if (name === "title" || type === "colour" || help.includes("table below")) return "";
  return help.startsWith("The constant,") ? "A number, or any other value." : help;
}

/** A long string ends with a line break before its quotes, which is no part of what is edited. */
function LongText({ slot, of, label }: Control): VNode {
  const isLong = slot.path.length <= 3;
  const text = isLong ? slot.text.replace(/\n$/, "") : slot.text;
  const onChange = (typed: string, isTyped: boolean): void => {
    const value = isLong && (typed.includes("\n") || slot.text.endsWith("\n")) ? `${typed}\n` : typed;
    slot.set(typed === "" && !of.required ? undefined : of.type === "steps" ? typedValue(value) : value, isTyped);
  };
  if (of.type === "markdown") return <Prose design={slot.design} {...{ label, text, onChange }} />;
  return <CodeBox session={slot.design.session} tongue="steps" {...{ label, text, onChange }} />;
}

/** A key that takes several kinds of value shows the kind that it has, and offers the others. */
function AnyField(control: Control): VNode {
  const { slot, of, label } = control;
  const [node, keys] = [slot.node, keysOf(slot.design.reference, of.inner)];
  const mayBeTrue = of.help.includes("`true`") || /^The same\b/.test(of.help);
  const isFlag = typeof (node?.kind === "scalar" && node.value) === "boolean" && node?.kind === "scalar";
  const mayBePicture = /^(A finished picture|The same)\b/.test(of.help);
  const main = mayBePicture ? "image" : of.help.includes("a title") ? "title" : (mainKey(keys)?.name ?? keys[0]?.name);
  const asTable = (): void => slot.set(node?.kind === "scalar" && !isFlag && main ? { [main]: node.value } : {});
  const mayBeList = /\bor a list\b/.test(of.help);
  return (
    <>
      {mayBeTrue && (
        <Check checked={!!node && slot.text !== "false"} onChange={(isOn) => slot.set(isOn || undefined)}>
          Yes
        </Check>
      )}
      {mayBePicture && node?.kind === "scalar" && <FilePicker {...control} of={{ ...of, help: "picture" }} mayBeTrue />}
      {node?.kind === "list" && <ListField {...control} />}
      {node?.kind === "table" && (of.inner ? <Form slot={slot} what={of.inner} /> : <Pairs {...control} />)}
      {(!node || node.kind === "scalar") && (
        <div class="line">
          {!mayBePicture && !(mayBeTrue && (!node || isFlag)) && <TextBox {...control} />}
          {of.inner && !mayBeList && (node || !mayBeTrue) && (
            <button aria-label={`Details of ${label}`} onClick={asTable}>
              Details…
            </button>
          )}
          {mayBeList && (node || !mayBeTrue) && (
            <button aria-label={`List the ${label}`} onClick={() => slot.set([])}>
              List them…
            </button>
          )}
        </div>
      )}
    </>
  );
}

export function ValueControl(control: Control): VNode {
  const { slot, of } = control;
  const isSingle = (slot.node?.kind ?? "scalar") === "scalar";
  if (of.type === "audience") return <AudiencePicker {...control} />;
  if (of.type === "list")
    return of.choices.length > 0 ? (
      <Ticks {...control} options={optionsFor(slot.design, of)} />
    ) : (
      <ListField {...control} />
    );
  if (of.type === "table")
    return of.inner && !of.by_name ? <Form slot={slot} what={of.inner} /> : <Pairs {...control} />;
  if (!isSingle || of.type === "any") return <AnyField {...control} />;
  const controls: Record<string, (props: Control) => VNode> = {
    markdown: LongText,
    steps: LongText,
    boolean: Flag,
    choice: Choice,
    id: Choice,
    colour: ColourPicker,
    icon: IconPicker,
    file: FilePicker,
  };
  const Chosen = controls[of.type] ?? (of.choices.length > 0 ? OpenChoice : TextBox);
  return <Chosen {...control} />;
}

const isNarrow = (slot: Slot, { type, name, inner }: Key): boolean =>
  (slot.node?.kind ?? "scalar") === "scalar" &&
  (["number", "integer", "length", "boolean", "choice", "id", "icon", "any", "file"].includes(type) ||
    (type === "text" && slot.text.length < 40 && name !== "formula") ||
    (type === "steps" && !inner && !["steps", "of"].includes(name)));

export function Field({ slot, of, children }: { slot: Slot; of: Key; children?: VNode }): VNode {
  const { design } = slot;
  const [box, id, label] = [useRef<HTMLDivElement>(null), useId(), labelOf(of)];
  const narrow = useMemo(() => isNarrow(slot, of), [slot.key, slot.node?.kind ?? "scalar"]);
  const wanted = design.wanted.value;
  // Inner fields and grids have had their turn by now.
  useEffect(() => {
    if (!wanted || design.wanted.peek() !== wanted || !isAt(wanted, slot)) return;
    design.wanted.value = null;
    box.current?.scrollIntoView({ block: "center" });
    box.current?.querySelector<HTMLElement>("input, select, textarea, .cm-content")?.focus({ preventScroll: true });
  }, [wanted]);
  const hasInner = !!of.inner && slot.node?.kind !== "scalar" && !of.by_name;
  const notes = design.findingsAt(slot).filter(({ path }) => !hasInner || path.length <= slot.path.length);
  const help = helpOf(of);
  const isTick = of.type === "boolean" && of.default !== "";
  const isGroup = !narrow && !["text", "markdown", "steps"].includes(of.type);
  return (
    <div
      ref={box}
      class={`entry ${narrow ? "" : "broad"} ${notes[0]?.finding.severity ?? ""}`}
      role={isGroup || of.type === "any" ? "group" : undefined}
      aria-label={isGroup ? label : undefined}
      data-key={of.name}
    >
      {!isTick && <span class="label">{label}</span>}
      {children ?? <ValueControl slot={slot} of={of} label={label} helpId={help ? id : undefined} />}
      {help && <Help text={help} id={id} />}
      <Notes design={design} notes={notes} />
    </div>
  );
}

interface FormProps {
  slot: Slot;
  what: string;
  /** Keys that something else edits. */
  without?: string[];
  /** The keys that always show. Otherwise those are the first few that are its own. */
  first?: string[];
  /** Keys that wait under More, even if they are set. */
  last?: string[];
  /** Controls to use in place of the usual ones. */
  custom?: Record<string, VNode>;
}

const seldom = ["id", "file", "sheet", "print", "note", "origin", "accept"];
const mostAtFirst = 7;

export function Form({ slot, what, without = [], first, last = ["id"], custom = {} }: FormProps): VNode {
  const { design } = slot;
  const all = keysOf(design.reference, what);
  const isBare = slot.field(mainKey(all)?.name ?? "", all) === slot;
  const unknown = isBare ? [] : childrenOf(slot.node).filter(([name]) => !all.some((key) => key.name === name));
  const rank = ({ name }: Key): number =>
    name === "title" ? 0 : name === "audience" ? 2 : seldom.includes(name) ? 3 : 1;
  const turn = ({ name }: Key): number => (first?.includes(name) ? first.indexOf(name) : all.length);
  const keys = [...all, ...unknown.map(([name]) => looseKey(String(name)))]
    .filter(({ name }) => !without.includes(name))
    .sort((a, b) => turn(a) - turn(b) || rank(a) - rank(b));
  // What shows at first stays where it is while it is edited.
  const shown = useMemo(() => {
    const usual =
      first ??
      keys
        .filter((key) => rank(key) < 2)
        .slice(0, mostAtFirst)
        .map(({ name }) => name)
        .concat("audience");
    const isSet = ({ name }: Key): boolean => !last.includes(name) && slot.field(name, all).node !== undefined;
    return keys.filter((key) => key.required || usual.includes(key.name) || isSet(key)).map(({ name }) => name);
  }, [slot.key, String(first)]);
  const isFirst = (key: Key): boolean => shown.includes(key.name) || !all.includes(key);
  const more = keys.filter((key) => !isFirst(key));
  const isOpen = useSignal(false);
  const isCalled = (key: Key): boolean =>
    [design.wanted.value, ...design.findings.value].some((spot) => spot && isAt(spot, slot.at(key.name)));
  if (more.some(isCalled)) isOpen.value = true;
  const fields = (some: Key[]): VNode => (
    <div class="form">
      {some.map((key) => (
        <Field key={key.name} slot={slot.field(key.name, all)} of={key} children={custom[key.name]} />
      ))}
    </div>
  );
  return (
    <>
      {fields(keys.filter(isFirst))}
      {more.length > 0 && (
        <details class="more" open={isOpen.value} onToggle={(event) => (isOpen.value = event.currentTarget.open)}>
          <summary>
            More <span class="help">{more.map((key) => labelOf(key).toLowerCase()).join(", ")}</span>
          </summary>
          {isOpen.value && fields(more)}
        </details>
      )}
    </>
  );
}
