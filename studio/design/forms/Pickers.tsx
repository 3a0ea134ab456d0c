// Controls for a single value.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useId } from "preact/hooks";
import { typedValue } from "../../edit/values";
import type { Key } from "../../engine/protocol";
import { addFiles } from "../../kit/actions";
import { extensionOf, isFont, pictureType, sortedPaths } from "../../kit/files";
import { Check, FileButton, type Option } from "../../ui/controls";
import { attempt } from "../../ui/notices";
import { plain } from "../../ui/words";
import type { Design } from "../design";
import { nameKey } from "../items";
import type { Control } from "./Field";

/** What a key may name. A side stands for all its units. */
export function optionsFor(design: Design, key: Key): Option[] {
  const sections = key.section.split(" ").flatMap((section) => (section === "units" ? [section, "sides"] : section));
  // Equipment is listed by its title, which is how it reads best in a chip or a cell.
  const named = design
    .namesOf(...sections)
    .map(({ section, id, title }): Option => [
      ["weapons", "abilities"].includes(section) && /^[^,(){}]+$/.test(title) ? title : id,
      title,
    ]);
  return [...new Map([...key.choices.map((choice): Option => [choice, plain(choice)]), ...named])];
}

export function TextBox({ slot, of, label, helpId, keepsEmpty, offered }: Control & { offered?: string[] }): VNode {
  const [listId, choices] = [useId(), offered ?? optionsFor(slot.design, of).map(([value]) => value)];
  const take = ({ currentTarget: { value } }: { currentTarget: { value: string } }): void =>
    slot.set(value === "" && !keepsEmpty ? undefined : of.type === "text" ? value : typedValue(value), true);
  const shared = {
    "aria-label": label,
    "aria-describedby": helpId,
    value: slot.text,
    placeholder: of.default,
    onInput: take,
  };
  if (slot.text.includes("\n")) return <textarea rows={3} {...shared} />;
  return (
    <>
      <input
        {...shared}
        inputMode={of.type === "integer" && (of.range?.[0] ?? -1) >= 0 ? "numeric" : undefined}
        list={choices.length > 0 ? listId : undefined}
      />
      {choices.length > 0 && (
        <datalist id={listId}>
          {choices.map((choice) => (
            <option key={choice} value={choice} />
          ))}
        </datalist>
      )}
    </>
  );
}

/** For what other things go by. It is written only once it is whole: on Enter, or on leaving it. */
export function NameBox({
  value,
  onCommit,
  ...rest
}: {
  value: string;
  "aria-label": string;
  placeholder?: string;
  list?: string;
  onCommit(text: string): void;
}): VNode {
  const typed = useSignal<string | undefined>(undefined);
  const commit = (): void => {
    const text = typed.peek()?.trim();
    typed.value = undefined;
    if (text !== undefined && text !== value) onCommit(text);
  };
  const onKeyDown = ({ key }: KeyboardEvent): void => {
    if (key === "Enter") commit();
    if (key === "Escape") typed.value = undefined;
  };
  return (
    <input
      {...rest}
      value={typed.value ?? value}
      data-own-undo={typed.value !== undefined || undefined}
      onInput={(event) => (typed.value = event.currentTarget.value)}
      onBlur={commit}
      onKeyDown={onKeyDown}
    />
  );
}

export function Choice({
  slot,
  of,
  label,
  helpId,
  options = optionsFor(slot.design, of),
}: Control & { options?: Option[] }): VNode {
  const isMeant = (option: Option): boolean => option.some((name) => nameKey(name) === nameKey(slot.text));
  const value = options.find(isMeant)?.[0] ?? slot.text;
  const unset: Option = [
    "",
    of.default ? `Default (${plain(of.default).toLowerCase()})` : of.required ? "Choose…" : "—",
  ];
  const all = [unset, ...options, ...(value === "" || options.some(isMeant) ? [] : [[value, value]])];
  return (
    <select
      aria-label={label}
      aria-describedby={helpId}
      value={value}
      onChange={({ currentTarget }) => slot.set(currentTarget.value ? typedValue(currentTarget.value) : undefined)}
    >
      {all.map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** Its choices are only the usual ones. */
export function OpenChoice(control: Control): VNode {
  const { slot, of, label } = control;
  const isTyped = useSignal(slot.text !== "" && !of.choices.includes(slot.text));
  return (
    <div class="line">
      {isTyped.value ? <TextBox {...control} offered={[]} /> : <Choice {...control} />}
      <button
        class="quiet"
        aria-label={`Type any other ${label}`}
        title="Type any other"
        aria-pressed={isTyped.value}
        onClick={() => (isTyped.value = !isTyped.value)}
      >
        …
      </button>
    </div>
  );
}

export function Flag(control: Control): VNode {
  const { slot, of, label } = control;
  if (!of.default)
    return (
      <Choice
        {...control}
        options={[
          ["true", "Yes"],
          ["false", "No"],
        ]}
      />
    );
  return (
    <Check
      checked={(slot.text || of.default) === "true"}
      onChange={(isOn) => slot.set(String(isOn) === of.default ? undefined : isOn)}
    >
      {label}
    </Check>
  );
}

export function Ticks({ slot, of, options, none }: Control & { options: Option[]; none?: string }): VNode {
  const usual = of.choices.filter((choice) => choice === of.default || of.help.includes(`\`${choice}\` (the default)`));
  const written = slot.node
    ? slot
        .items()
        .map(({ text }) => text)
        .filter((text) => text !== "false")
    : usual;
  const isIt = (option: Option, text: string): boolean => option.some((name) => nameKey(name) === nameKey(text));
  const others = written
    .filter((text) => !options.some((option) => isIt(option, text)))
    .map((text): Option => [text, plain(text)]);
  const toggle = (option: Option, isOn: boolean): void => {
    const list = isOn ? [...written, option[0]] : written.filter((text) => !isIt(option, text));
    slot.set(list.length > 0 || usual.length > 0 ? list : undefined);
  };
  return (
    <div class="ticks">
      {none && (
        <Check
          checked={written.length === 0}
          onChange={(isOn) => slot.set(isOn ? undefined : options.slice(-1).map(([value]) => value))}
        >
          {none}
        </Check>
      )}
      {[...options, ...others].map((option) => (
        <Check
          key={option[0]}
          checked={written.some((text) => isIt(option, text))}
          onChange={(isOn) => toggle(option, isOn)}
        >
          {option[1]}
        </Check>
      ))}
    </div>
  );
}

export function AudiencePicker(control: Control): VNode {
  const named = control.slot.design.namesOf("sides", "players").map(({ id, title }): Option => [id, title]);
  return <Ticks {...control} none="Everyone" options={[...named, ["umpire", "Umpire"]]} />;
}

export function ColourPicker({ slot, label }: Control): VNode {
  const { colours } = slot.design.reference;
  const code = colours[slot.text.toLowerCase()] ?? (/^#[\da-f]{6}$/i.test(slot.text) ? slot.text : "#ffffff");
  const name = useId();
  return (
    <div class="swatches">
      {[["", ""] as const, ...Object.entries(colours)].map(([word, colour]) => (
        <input
          key={word}
          type="radio"
          name={name}
          aria-label={word || "The usual colour"}
          title={word || "The usual colour"}
          class={word ? "" : "usual"}
          style={{ backgroundColor: colour }}
          checked={slot.text.toLowerCase() === word}
          onChange={() => slot.set(word || undefined)}
        />
      ))}
      <input
        type="color"
        aria-label={`Any other ${label}`}
        title="Any other colour"
        value={code}
        onInput={(event) => slot.set(event.currentTarget.value, true)}
      />
    </div>
  );
}

export function Upload({
  design,
  label,
  accept,
  onAdded,
}: {
  design: Design;
  label: string;
  accept?: string;
  onAdded(path: string): void;
}): VNode {
  return (
    <FileButton
      accept={accept}
      onPick={(picked) => attempt(addFiles(design.session.kit, picked).then((path) => path && onAdded(path)))}
    >
      {label}
    </FileButton>
  );
}

export function FilePicker(control: Control & { mayBeTrue?: boolean }): VNode {
  const { slot, of } = control;
  const isPicture = /picture|SVG/.test(of.help);
  const suits = (path: string): boolean =>
    isPicture ? !!pictureType(path) : !pictureType(path) && !isFont(path) && extensionOf(path) !== "toml";
  const paths = sortedPaths(slot.design.files.value).filter(suits);
  return (
    <div class="line">
      <Choice
        {...control}
        options={[
          ...(control.mayBeTrue ? [["true", "Made from the kit"] as Option] : []),
          ...paths.map((path): Option => [path, path]),
        ]}
      />
      <Upload
        design={slot.design}
        label="Add…"
        accept={isPicture ? "image/*" : undefined}
        onAdded={(path) => slot.set(path)}
      />
    </div>
  );
}
