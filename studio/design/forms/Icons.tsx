// Icons as the engine draws them, and the search among them.
import { signal, useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { engines } from "../../engine/engine";
import { oneAtATime } from "../../engine/latest";
import { SearchBox } from "../../ui/controls";
import { Dialog, put } from "../../ui/Dialog";
import { count, plain } from "../../ui/words";
import type { Design } from "../design";
import { nameKey } from "../items";
import type { Control } from "./Field";

const side = 64;
const mostAtOnce = 60;
const drawn = signal(new Map<string, { strip: ImageData; index: number }>());
const wanted = new Set<string>();

const drawWanted = oneAtATime(async () => {
  while (wanted.size > 0) {
    const names = [...wanted].slice(0, mostAtOnce);
    for (const name of names) wanted.delete(name);
    const request = {
      names: names.map((name) => name.replace("game-icons:", "")),
      page: 0,
      width: side * names.length,
    } as const;
    const { reply, parts } = await engines.jobs.exchange("icons", request);
    const strip = new ImageData(new Uint8ClampedArray(parts[0]?.buffer ?? new ArrayBuffer(0)), reply.patch.width);
    drawn.value = new Map([...drawn.peek(), ...names.map((name, index) => [name, { strip, index }] as const)]);
  }
});

export function Icon({ name }: { name: string }): VNode {
  const [canvas, picture] = [useRef<HTMLCanvasElement>(null), drawn.value.get(name)];
  useLayoutEffect(() => {
    if (picture) return canvas.current?.getContext("2d")?.putImageData(picture.strip, -side * picture.index, 0);
    wanted.add(name);
    // Its name stands beside it, so a picture that fails is no great loss.
    drawWanted().catch(() => undefined);
    return () => void wanted.delete(name);
  }, [name, picture]);
  return <canvas class="icon" ref={canvas} width={side} height={side} aria-hidden="true" />;
}

export function IconSearch({ design, onPick }: { design: Design; onPick(name: string): void }): VNode {
  const [query, most] = [useSignal(""), useSignal(mostAtOnce)];
  const words = nameKey(query.value).split(" ");
  const all = [...design.namesOf("icons").map(({ id }) => id), ...design.reference.icons];
  const found = all.filter((name) => words.every((word) => name.includes(word)));
  return (
    <>
      <SearchBox label="Search the icons" placeholder={`Search ${count(all.length, "icon")}`} query={query} />
      <ul class="icon-list">
        {found.slice(0, most.value).map((name) => (
          <li key={name}>
            <button onClick={() => onPick(name)}>
              <Icon name={name} />
              {plain(name)}
            </button>
          </li>
        ))}
        {found.length > most.value && (
          <li>
            <button onClick={() => (most.value += mostAtOnce)}>More…</button>
          </li>
        )}
      </ul>
      {found.length === 0 && <p class="help">No icon has that in its name.</p>}
    </>
  );
}

export function IconPicker({ slot, label }: Control): VNode {
  const choose = async (): Promise<void> => {
    const name = await put<string>((give) => (
      <Dialog title="Choose an icon" isWide onClose={() => give()}>
        <IconSearch design={slot.design} onPick={give} />
        <div class="buttons">
          <button onClick={() => give()}>Cancel</button>
        </div>
      </Dialog>
    ));
    if (name !== undefined) slot.set(name);
  };
  return (
    <div class="line">
      <button class="icon-choice" aria-label={`${label}: ${slot.text || "choose"}`} onClick={() => void choose()}>
        {slot.text && <Icon name={slot.text} />}
        {plain(slot.text) || "Choose…"}
      </button>
      {slot.text && (
        <button class="quiet" aria-label={`No ${label}`} onClick={() => slot.set(undefined)}>
          ×
        </button>
      )}
    </div>
  );
}
