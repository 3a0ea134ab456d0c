// The editor of a kit's files. Each file keeps its own cursor and scroll while another is shown.
import { autocompletion } from "@codemirror/autocomplete";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { Annotation, Compartment, EditorState, type Extension, type StateEffect } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import { effect, signal, untracked } from "@preact/signals";
import { reference } from "../engine/engine";
import type { Bytes, Finding, Place } from "../engine/protocol";
import { extensionOf, isText } from "../kit/files";
import type { Session } from "../session";
import { faultText } from "../ui/notices";
import { findingText } from "../views/Findings";
import type { Knowledge } from "./context";
import { definitionAt } from "./help";
import { rootOf } from "./keys";
import { languageOf } from "./scanner";
import { assistance, basics, differenceTo, isTyping, knowledgeOf, rangeOf } from "./setup";
import { type Decoded, decodeOther, decodeUtf8 } from "./text";

interface Buffer {
  path: string;
  /** The bytes that its text stands for. */
  bytes: Bytes;
  encode(text: string): Bytes;
  state: EditorState;
  scroll?: StateEffect<unknown>;
  knowledge?: Knowledge;
}

const fromElsewhere = Annotation.define<boolean>();
const language = new Compartment();

export class FileEditor {
  readonly view = new EditorView();
  /** The file in the editor, which lags behind the chosen one while that is being decoded. */
  readonly path = signal<string | undefined>(undefined);
  readonly fault = signal<string | undefined>(undefined);
  private readonly buffers = new Map<string, Buffer>();
  private readonly stops: (() => void)[];
  private readonly shownBytes = signal<Bytes | undefined>(undefined);
  private pendingEdit?: { edit: NonNullable<Finding["edit"]>; bytes: Bytes | undefined };

  constructor(private readonly session: Session) {
    this.stops = [() => this.followFile(), () => this.colour(), () => this.underline(), () => this.goToWanted()].map(
      (work) => effect(work),
    );
  }

  close(): void {
    for (const stop of this.stops) stop();
    this.view.destroy();
  }

  /** The finding must be of the file as it is now. */
  apply(edit: NonNullable<Finding["edit"]>): void {
    this.pendingEdit = { edit, bytes: this.session.kit.files.peek().get(edit.place.file) };
    this.session.showText(edit.place);
  }

  definition(): Place | undefined {
    const knowledge = this.buffer()?.knowledge;
    return knowledge && definitionAt(this.view, this.view.state.selection.main.head, knowledge);
  }

  private buffer(): Buffer | undefined {
    return this.buffers.get(this.path.peek() ?? "");
  }

  private followFile(): void {
    if (this.session.view.value === "design") return;
    const path = this.session.file.value;
    const bytes = path === undefined ? undefined : this.session.kit.files.value.get(path);
    untracked(() => {
      this.fault.value = undefined;
      if (path === undefined || !bytes || !isText(path)) return;
      if (this.buffers.get(path)?.bytes === bytes) return this.show(path, bytes);
      const decoded = decodeUtf8(bytes);
      if (decoded) return this.show(path, bytes, decoded);
      const isCurrent = (): boolean =>
        this.session.file.peek() === path && this.session.kit.files.peek().get(path) === bytes;
      decodeOther(this.session, path, bytes).then(
        (other) => isCurrent() && this.show(path, bytes, other),
        (why) => isCurrent() && (this.fault.value = faultText(why)),
      );
    });
  }

  private show(path: string, bytes: Bytes, decoded?: Decoded): void {
    const [old, buffer] = [this.buffer(), this.buffers.get(path) ?? (decoded && this.newBuffer(path, bytes, decoded))];
    if (!buffer) return;
    if (old !== buffer) {
      if (old) Object.assign(old, { state: this.view.state, scroll: this.view.scrollSnapshot() });
      this.view.setState(buffer.state);
      this.view.dispatch({ effects: buffer.scroll ?? EditorView.scrollIntoView(0) });
    }
    if (decoded && buffer.bytes !== bytes) {
      Object.assign(buffer, { bytes, encode: decoded.encode });
      const changes = differenceTo(this.view.state.doc, decoded.text);
      const anchor = changes.from + changes.insert.length;
      const toChange = this.session.travelledTo === bytes ? { selection: { anchor }, scrollIntoView: true } : {};
      this.view.dispatch({ changes, annotations: fromElsewhere.of(true), ...toChange });
    }
    this.path.value = path;
    this.shownBytes.value = bytes;
  }

  private newBuffer(path: string, bytes: Bytes, { text, encode }: Decoded): Buffer {
    const tongue = ({ toml: "toml", md: "markdown", markdown: "markdown" } as const)[extensionOf(path)];
    const knowledge = tongue && knowledgeOf(this.session, { tongue, root: rootOf(path) });
    const extensions: Extension = [
      basics(`The text of ${path}`),
      // Completion may still have a timer running when the file changes, and needs its state to be there.
      knowledge ? assistance(knowledge, this.session) : autocompletion({ override: [] }),
      language.of([]),
      lineNumbers(),
      lintGutter(),
      drawSelection(),
      highlightActiveLine(),
      highlightSelectionMatches(),
      search({ top: true }),
      keymap.of([...searchKeymap, ...lintKeymap]),
      EditorView.updateListener.of((update) => this.take(update, buffer)),
    ];
    const buffer: Buffer = { path, bytes, encode, knowledge, state: EditorState.create({ doc: text, extensions }) };
    this.buffers.set(path, buffer);
    return buffer;
  }

  private take(update: ViewUpdate, buffer: Buffer): void {
    if (!update.docChanged || update.transactions.some((change) => change.annotation(fromElsewhere))) return;
    buffer.bytes = buffer.encode(update.state.doc.toString());
    this.session.kit.write(
      [[buffer.path, buffer.bytes]],
      update.transactions.every(isTyping) ? buffer.path : undefined,
    );
  }

  private colour(): void {
    const knowledge = this.buffers.get(this.path.value ?? "")?.knowledge;
    const dialect = knowledge && { ...knowledge.dialect(), reference: reference.value };
    if (dialect) this.view.dispatch({ effects: language.reconfigure(languageOf(dialect)) });
  }

  /** Until a check has seen the text as it is, the old underlines move along with it. */
  private underline(): void {
    const [checked, path] = [this.session.checked.value, this.path.value];
    void this.shownBytes.value;
    if (!checked || path === undefined || checked.files.get(path) !== this.buffer()?.bytes) return;
    const diagnostics = checked.findings.flatMap((finding): Diagnostic[] => {
      const { place, edit, severity } = finding;
      if (place?.file !== path) return [];
      const apply = (): void =>
        void (
          edit &&
          checked.files.get(edit.place.file) === this.session.kit.files.peek().get(edit.place.file) &&
          this.apply(edit)
        );
      const actions = edit ? [{ name: "Fix it", apply }] : [];
      return [
        {
          ...rangeOf(this.view.state.doc, place),
          severity: severity === "note" ? "info" : severity,
          message: findingText(finding),
          actions,
        },
      ];
    });
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  private goToWanted(): void {
    const place = this.session.wanted.value;
    if (
      !place ||
      place.file !== this.path.value ||
      this.shownBytes.value !== this.session.kit.files.peek().get(place.file)
    )
      return;
    this.session.wanted.value = null;
    const pending = this.pendingEdit;
    this.pendingEdit = undefined;
    // After the next frame, when the editor is sure to be on the screen.
    requestAnimationFrame(() => {
      if (this.path.peek() !== place.file) return;
      const { from, to } = rangeOf(this.view.state.doc, place);
      const insert = pending?.bytes === this.buffer()?.bytes ? pending?.edit.text : undefined;
      // Only a word or so is selected: a longer selection would be lost to the next key.
      const isShort = insert === undefined && place.line === place.end_line && to - from <= 30;
      this.view.dispatch({
        changes: insert === undefined ? [] : { from, to, insert },
        selection: { anchor: from, head: isShort ? to : from },
        effects: EditorView.scrollIntoView(from, { y: "center" }),
      });
      this.view.focus();
    });
  }
}
