// An open kit, and what the engine last said about it.
import { batch, computed, effect, signal } from "@preact/signals";
import { Design, spotOf } from "./design/design";
import { engines, loadReference, type Snapshot } from "./engine/engine";
import { oneAtATime } from "./engine/latest";
import type { Aid, Bytes, Finding, Outline, Place, Settings } from "./engine/protocol";
import { fileNameFor, type Files, houseRules, isKitFile, ownThemes, sortedPaths } from "./kit/files";
import type { Kit } from "./kit/kit";
import { editorView, go, route, type View } from "./route";
import { faultText } from "./ui/notices";

// A check shares the processor with the pages, which matter more while the user types.
const millisecondsBeforeCheck = 350;

export interface CheckResult {
  /** The files that the findings' places refer to. */
  files: Files;
  findings: Finding[];
}

export class Session {
  readonly settings = signal<Settings>({});
  readonly snapshot = computed<Snapshot & { files: Files }>(() => {
    const [files, settings] = [this.kit.files.value, this.settings.value];
    const overlays = settings.overlays?.filter((path) => houseRules(files).includes(path));
    return { files, settings: { ...settings, overlays, name: fileNameFor(this.kit.details.peek().name) } };
  });
  /** The outline and the aids are the last that could be had. */
  readonly outline = signal<Outline | null>(null);
  readonly aids = signal<Aid[] | null>(null);
  readonly checked = signal<CheckResult | null>(null);
  readonly checkFault = signal<string | null>(null);

  private readonly chosenFile = signal("");
  readonly file = computed(() => {
    const [files, chosen] = [this.kit.files.value, this.chosenFile.value];
    return files.has(chosen) ? chosen : (sortedPaths(files).find(isKitFile) ?? sortedPaths(files)[0]);
  });
  /** A place that the editor is to show. The editor clears it. */
  readonly wanted = signal<Place | null>(null);

  /** What the open file became by the last undo or redo, so that the editor can go to the change. */
  travelledTo?: Bytes;

  readonly design: Design;
  readonly view = computed(() => route.value.view ?? editorView());
  /** By section, whether its editor has the pages' room too. A map shows its own picture. */
  private readonly roomy = signal<Record<string, boolean>>({ maps: true });
  readonly isRoomy = computed(
    () => this.view.value === "design" && !!this.roomy.value[String(this.design.chosen.value.path[0])],
  );

  private readonly stopChecking: () => void;

  constructor(readonly kit: Kit) {
    this.design = new Design(this);
    let checked: Snapshot | undefined;
    this.stopChecking = effect(() => {
      const timer = setTimeout(() => void this.check(), checked ? millisecondsBeforeCheck : 0);
      checked = this.snapshot.value;
      return () => clearTimeout(timer);
    });
  }

  close(): void {
    this.stopChecking();
    this.design.close();
    this.kit.close();
  }

  configure(settings: Settings): void {
    this.settings.value = { ...this.settings.peek(), ...settings };
  }

  themes(shipped: string[]): string[] {
    return [...new Set([...shipped, ...ownThemes(this.kit.files.value)])];
  }

  open(path: string | undefined): void {
    if (path !== undefined) this.chosenFile.value = path;
  }

  /** A place in one of Muster's own layouts, or in a question, cannot be shown. */
  has(place: Place | null | undefined): place is Place {
    return !!place && this.kit.files.value.has(place.file);
  }

  /** In its form, unless the text is what was last in use. */
  reveal(place: Place): void {
    if (editorView() === "design" && this.design.reveal(spotOf(this.kit.files.peek(), place))) this.turnTo("design");
    else this.showText(place);
  }

  showForm(place: Place): void {
    this.design.reveal(spotOf(this.kit.files.peek(), place));
    this.turnTo("design");
  }

  showText(place: Place): void {
    batch(() => {
      this.open(place.file);
      this.wanted.value = place;
      this.turnTo("write");
    });
  }

  setRoomy(isRoomy: boolean): void {
    this.roomy.value = { ...this.roomy.peek(), [String(this.design.chosen.peek().path[0])]: isRoomy };
  }

  travel(way: "undo" | "redo"): void {
    batch(() => {
      const [before, changed] = [this.kit.files.peek(), this.kit.travel(way)];
      if (changed[0] && changed.length === 1) this.design.follow(changed[0], before);
      if (!changed.includes(this.file.peek() ?? "")) this.open(changed[0]);
      this.travelledTo = this.kit.files.peek().get(this.file.peek() ?? "");
    });
  }

  private turnTo(view: View): void {
    if (this.view.peek() !== view) go({ ...route.peek(), view });
  }

  readonly check = oneAtATime(async () => {
    const snapshot = this.snapshot.peek();
    try {
      const engine = engines.checks.about(snapshot);
      const learn = (outline: Outline | null): void => {
        this.outline.value = outline ?? this.outline.peek();
        if (outline && outline.title !== this.kit.details.peek().title) this.kit.describe({ title: outline.title });
      };
      await Promise.all([
        loadReference(engine),
        engine.ask("outline", {}).then(learn),
        engine.ask("aids", {}).then((aids) => (this.aids.value = aids ?? this.aids.peek())),
        engine.ask("check", {}).then((findings) => (this.checked.value = { files: snapshot.files, findings })),
      ]);
      this.checkFault.value = null;
    } catch (why) {
      this.checkFault.value = faultText(why);
    }
  });
}
