import type { Signal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Engine } from "../engine/engine";
import { type Picked, pickedFrom } from "../kit/incoming";

export type Option = [value: string, label: string];

interface Choice {
  label: string;
  value: string;
  options: Option[];
  onChange(value: string): void;
}

export function Select({ label, value, options, onChange }: Choice): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

/** A few choices side by side. */
export function Switch({ label, value, options, onChange }: Choice): VNode {
  const name = useId();
  return (
    <div class="switch" role="radiogroup" aria-label={label}>
      {options.map(([option, text]) => (
        <label key={option}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          <span>{text}</span>
        </label>
      ))}
    </div>
  );
}

export function Check(props: {
  checked: boolean;
  onChange(checked: boolean): void;
  children: ComponentChildren;
}): VNode {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      <span>{props.children}</span>
    </label>
  );
}

interface NumberProps {
  label: string;
  value: number | undefined;
  min: number;
  max: number;
  step?: number;
  placeholder?: string;
  /** Given a number within the range, or nothing if the box is empty. */
  onChange(value: number | undefined): void;
}

export function NumberField({ label, value, onChange, ...limits }: NumberProps): VNode {
  // Set only when it changes, so that a redraw leaves half-typed text alone.
  const ref = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => void (ref.current && (ref.current.value = String(value ?? ""))), [value]);
  const take = (box: HTMLInputElement): void => {
    const typed = limits.step === undefined ? Math.round(box.valueAsNumber) : box.valueAsNumber;
    const number = Number.isNaN(typed) ? undefined : Math.min(limits.max, Math.max(limits.min, typed));
    box.value = String(number ?? "");
    onChange(number);
  };
  return (
    <label class="field">
      <span>{label}</span>
      <input ref={ref} type="number" {...limits} onChange={(event) => take(event.currentTarget)} />
    </label>
  );
}

interface FileButtonProps {
  isFolder?: boolean;
  accept?: string;
  onPick(picked: Picked[]): void;
  children: ComponentChildren;
}

export function FileButton({ isFolder = false, accept, onPick, children }: FileButtonProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  const open = (): void => {
    if (input.current) Object.assign(input.current, { webkitdirectory: isFolder, value: "" }).click();
  };
  return (
    <>
      <button type="button" onClick={open}>
        {children}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        multiple
        accept={accept}
        onChange={(event) => onPick(pickedFrom(event.currentTarget.files))}
      />
    </>
  );
}

/** One stop for Tab, with the arrows going from button to button. */
export function Toolbar({ label, children }: { label: string; children: ComponentChildren }): VNode {
  const bar = useRef<HTMLDivElement>(null);
  const buttons = (): HTMLElement[] => [...(bar.current?.querySelectorAll<HTMLElement>("button:enabled") ?? [])];
  const rove = (): void => {
    const stop = buttons().find((button) => button === document.activeElement) ?? buttons()[0];
    for (const button of buttons()) button.tabIndex = button === stop ? 0 : -1;
  };
  useLayoutEffect(rove);
  const onKeyDown = ({ key, target }: KeyboardEvent): void => {
    const [by, all] = [{ ArrowLeft: -1, ArrowRight: 1 }[key], buttons()];
    if (by) all.at((all.indexOf(target as HTMLElement) + by) % all.length)?.focus();
    rove();
  };
  return (
    <div class="tools" role="toolbar" aria-label={label} ref={bar} onKeyDown={onKeyDown}>
      {children}
    </div>
  );
}

const stageWords = { odds: "Working out the odds", layout: "Setting the pages", export: "Writing the files" };

/** For odds, the bar is the share of the allowed work that is spent. */
export function Working({ engine, onStop }: { engine: Engine; onStop(): void }): VNode {
  const progress = engine.progress.value;
  const words = progress ? stageWords[progress.stage] : "Working";
  return (
    <div class="working" role="status">
      <span>{words}…</span>
      {progress ? <progress aria-label={words} value={progress.share} /> : <progress aria-label={words} />}
      <button onClick={onStop}>Stop</button>
    </div>
  );
}

interface SearchBoxProps {
  label: string;
  placeholder?: string;
  query: Signal<string>;
}

export function SearchBox({ label, placeholder = label, query }: SearchBoxProps): VNode {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={placeholder}
      value={query}
      onInput={(event) => (query.value = event.currentTarget.value)}
    />
  );
}
