// Where the user is, kept in the address after its #, which a browser sends nowhere.
import { signal } from "@preact/signals";

export const views = ["design", "write", "pages", "odds", "print"] as const;
export type View = (typeof views)[number];

export interface Route {
  /** One of the user's own, by id, or a shipped game, by name. */
  kit?: string;
  game?: string;
  view?: View;
  questions?: string[];
}

export function parseRoute(hash: string): Route {
  const fields = new URLSearchParams(hash.replace(/^#/, ""));
  return {
    kit: fields.get("kit") ?? undefined,
    game: fields.get("game") ?? undefined,
    view: views.find((view) => view === fields.get("view")),
    questions: fields.getAll("q"),
  };
}

export function hashOf({ kit, game, view, questions = [] }: Route): string {
  const fields = new URLSearchParams();
  for (const [name, value] of Object.entries({ kit, game, view })) if (value) fields.set(name, value);
  for (const steps of questions) fields.append("q", steps);
  return `#${fields.toString()}`;
}

const editorKey = "muster-studio.editor";
let lastEditor: View = "design";
try {
  if (localStorage.getItem(editorKey) === "write") lastEditor = "write";
} catch {
  // A browser that stores nothing starts in the Design view.
}

/** Whichever of the forms and the text was last used on this device. */
export const editorView = (): View => lastEditor;

export function rememberEditor(view: View): void {
  if (view !== "design" && view !== "write") return;
  lastEditor = view;
  try {
    localStorage.setItem(editorKey, view);
  } catch {
    // It is still remembered for as long as the tab lasts.
  }
}

export const route = signal(parseRoute(location.hash));
addEventListener("hashchange", () => (route.value = parseRoute(location.hash)));

export function go(to: Route): void {
  location.hash = hashOf(to);
  route.value = to;
}

/** Changes the address without adding a step to the browser's history. */
export function amendRoute(change: Route): void {
  route.value = { ...route.peek(), ...change };
  history.replaceState(null, "", hashOf(route.peek()));
}
