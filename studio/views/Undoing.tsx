// The kit's one history, by buttons and by keys.
import type { VNode } from "preact";
import type { Session } from "../session";

export function UndoButtons({ session }: { session: Session }): VNode {
  const can = session.kit.history.can.value;
  return (
    <>
      <button disabled={!can.undo} onClick={() => session.travel("undo")}>
        Undo
      </button>
      <button disabled={!can.redo} onClick={() => session.travel("redo")}>
        Redo
      </button>
    </>
  );
}

function wayOf(event: KeyboardEvent | InputEvent): "undo" | "redo" | undefined {
  if (!("key" in event)) return ({ historyUndo: "undo", historyRedo: "redo" } as const)[event.inputType];
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return undefined;
  return ({ z: event.shiftKey ? "redo" : "undo", y: "redo" } as const)[event.key.toLowerCase()];
}

/** A box whose text is not yet part of the kit keeps the browser's own undo. Gives a function that stops this. */
export function undoByKeys(session: Session): () => void {
  const listener = (event: KeyboardEvent | InputEvent): void => {
    const way = wayOf(event);
    if (!way || (event.target as Element).closest("dialog, .cm-panels, .manual, [type=search], [data-own-undo]"))
      return;
    event.preventDefault();
    session.travel(way);
  };
  const stop = new AbortController();
  for (const type of ["keydown", "beforeinput"] as const)
    addEventListener(type, listener, { capture: true, signal: stop.signal });
  return () => stop.abort();
}
