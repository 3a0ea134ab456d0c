// Controls for lists, and for tables whose names are the author's own.
import type { VNode } from "preact";
import { useId, useRef } from "preact/hooks";
import { childOf, childrenOf } from "../../edit/toml";
import { type Fields, typedValue, valueOf } from "../../edit/values";
import type { Key } from "../../engine/protocol";
import type { Option } from "../../ui/controls";
import { notify } from "../../ui/notices";
import { capitalised } from "../../ui/words";
import { swapIn } from "../actions";
import { RecordGrid } from "../grids/RecordGrid";
import { holdsBlocks, idFor, keysOf, mainKey } from "../items";
import type { Slot } from "../slot";
import { type Control, Form, looseKey, ValueControl } from "./Field";
import { showable } from "./Inserting";
import { Notes } from "./Notes";
import { NameBox, optionsFor, TextBox } from "./Pickers";

/** A list of what to add, which goes back to its prompt once one is chosen. */
export function AddMenu({
  label,
  options,
  onAdd,
}: {
  label: string;
  options: Option[];
  onAdd(value: string): void;
}): VNode | null {
  const take = (box: HTMLSelectElement): void => {
    const value = box.value;
    box.value = "";
    if (value) onAdd(value);
  };
  return options.length === 0 ? null : (
    <select aria-label={label} onChange={(event) => take(event.currentTarget)}>
      {[["", `${label}…`], ...options].map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
}

function RowButtons({
  list,
  index,
  name,
  canMove,
}: {
  list: Slot;
  index: number;
  name: string;
  canMove: boolean;
}): VNode {
  const items = list.items();
  const move = (other: Slot | undefined): void =>
    void (other && list.design.change((draft) => swapIn(draft, list.at(index), other)));
  const remove = (): void => (items.length === 1 && list.node?.kind !== "list" ? list : items[index])?.set(undefined);
  return (
    <>
      {canMove &&
        [-1, 1].map((by) => (
          <button
            key={by}
            class="quiet"
            aria-label={`Move ${name} ${by < 0 ? "up" : "down"}`}
            disabled={!items[index + by]}
            onClick={() => move(items[index + by])}
          >
            {by < 0 ? "↑" : "↓"}
          </button>
        ))}
      <button class="quiet" aria-label={`Remove ${name}`} onClick={remove}>
        ×
      </button>
    </>
  );
}

export const blankOf = (keys: Key[]): Fields =>
  Object.fromEntries(
    keys
      .filter(({ required }) => required)
      .map(({ name, type }) => [name, type === "list" || type === "audience" ? [] : ""]),
  );

/** An empty box at the end becomes the next item. */
function NewItem({ slot, of, label }: Control): VNode {
  const add = (text: string): void => {
    const parts = /\bin\b/.test(text)
      ? [text]
      : text
          .split(/,(?![^([]*[)\]])/)
          .map((part) => part.trim())
          .filter(Boolean);
    if (slot.node) slot.edit((edit) => edit.insert(slot.path, slot.items().length, parts.map(typedValue)));
    else if (parts.length > 0) slot.set(parts.map(typedValue));
  };
  return (
    <NameBox
      aria-label={`Add to ${label}`}
      placeholder={optionsFor(slot.design, of).length > 0 ? "Or type one" : "Add…"}
      value=""
      onCommit={add}
    />
  );
}

export function ListField(control: Control): VNode {
  const { slot, of, label } = control;
  const { design } = slot;
  const [items, keys] = [slot.items(), keysOf(design.reference, of.inner)];
  const hasTables = items.some(({ node }) => node?.kind === "table");
  const isRecords =
    of.inner &&
    of.type === "list" &&
    !of.section &&
    !holdsBlocks(of) &&
    !keys.every(({ type }) => type === "list" || type === "audience");
  if (isRecords && items.every(({ node }) => node?.kind === "table") && (slot.node?.kind ?? "list") === "list")
    return <RecordGrid {...control} />;
  const options = holdsBlocks(of)
    ? showable.flatMap((section) => design.namesOf(section).map(({ id, title }): Option => [id, title]))
    : optionsFor(design, mainKey(keys)?.section ? (mainKey(keys) ?? of) : of);
  const isTall = hasTables || holdsBlocks(of);
  const main = mainKey(keys)?.name;
  const row = (item: Slot, index: number): VNode => {
    const [name, node] = [`${label} ${index + 1}`, item.node];
    const buttons = <RowButtons list={slot} index={index} name={name} canMove={isTall} />;
    const notes = of.inner && (
      <Notes design={design} notes={design.findingsAt(item).filter(({ path }) => path.length === item.path.length)} />
    );
    if (node?.kind === "table" && of.inner) {
      return (
        <li key={index} class="panel">
          <div class="line">
            <strong class="label">
              {capitalised(of.inner.replace(/^an? /, ""))} {index + 1}
            </strong>
            {buttons}
          </div>
          {notes}
          <Form slot={item} what={of.inner} first={["title", "text", "audience"]} />
        </li>
      );
    }
    const bare = { slot: item, of: looseKey(of.name), label: name, keepsEmpty: true };
    return (
      <li key={index} style={isTall ? {} : { "--letters": item.text.length }}>
        <div class="line">
          {node?.kind === "scalar" ? (
            <TextBox {...bare} offered={options.map(([value]) => value)} />
          ) : (
            <ValueControl {...bare} />
          )}
          {main && node?.kind === "scalar" && !holdsBlocks(of) && (
            <button
              class="quiet"
              aria-label={`Details of ${name}`}
              title="Details"
              onClick={() => item.set({ [main]: valueOf(node) })}
            >
              …
            </button>
          )}
          {buttons}
        </div>
        {notes}
      </li>
    );
  };
  return (
    <ul class={isTall ? "stack-list" : "chips"}>
      {items.map(row)}
      <li key="new" class="line adding">
        <AddMenu
          label={holdsBlocks(of) ? "Show a table or item" : `Choose ${label.toLowerCase()}`}
          options={options}
          onAdd={(id) => slot.append(id)}
        />
        {!holdsBlocks(of) &&
          (!of.inner || (main && mainKey(keys)?.type !== "list")) &&
          (of.section || !hasTables || of.type === "any" || isRecords) && <NewItem {...control} />}
        {of.inner && !of.section && <button onClick={() => slot.append(blankOf(keys))}>Add {of.inner}</button>}
      </li>
    </ul>
  );
}

/** The names that other items have under the same key, such as the stats of other units. */
function namesElsewhere(slot: Slot): string[] {
  const names = slot.design
    .entriesOf(String(slot.path[0]))
    .flatMap(({ node }) => childrenOf(childOf(node, slot.path.at(-1) ?? "")));
  return [...new Set(names.map(([name]) => String(name)))].filter((name) => !childOf(slot.node, name));
}

export function Pairs({ slot, of, label }: Control): VNode {
  const [list, listId] = [useRef<HTMLUListElement>(null), useId()];
  const nameFor = (typed: string): string | undefined => {
    const name =
      of.by_name && !/^[A-Za-z]\w*$/.test(typed) ? idFor(typed, "stat") : of.by_name ? typed.toLowerCase() : typed;
    if (typed !== "" && childOf(slot.node, name)) notify(`${label} already has ${name}.`);
    return typed === "" || childOf(slot.node, name) ? undefined : name;
  };
  const add = (typed: string): void => {
    const name = nameFor(typed);
    if (name === undefined) return;
    if (slot.node) slot.at(name).set("");
    else slot.set({ [name]: "" });
    requestAnimationFrame(() => list.current?.querySelector<HTMLElement>("li:nth-last-child(2) .value input")?.focus());
  };
  const rename = (old: string, typed: string): void => {
    const name = nameFor(typed);
    if (name !== undefined) slot.edit((edit) => edit.rename([...slot.path, old], name));
  };
  const names = childrenOf(slot.node).map(([name]) => String(name));
  return (
    <ul class="pairs" ref={list}>
      {names.map((name, i) => (
        <li key={i}>
          <NameBox aria-label={`Name ${i + 1} in ${label}`} value={name} onCommit={(typed) => rename(name, typed)} />
          <div class="value">
            <ValueControl slot={slot.at(name)} of={looseKey(name, { inner: of.inner })} label={name} keepsEmpty />
          </div>
          <button
            class="quiet"
            aria-label={`Remove ${name}`}
            onClick={() => (names.length === 1 ? slot : slot.at(name)).set(undefined)}
          >
            ×
          </button>
        </li>
      ))}
      <li key="new">
        <NameBox aria-label={`Add to ${label}`} placeholder="Add a name…" list={listId} value="" onCommit={add} />
        <datalist id={listId}>
          {namesElsewhere(slot).map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
      </li>
    </ul>
  );
}
