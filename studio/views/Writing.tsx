import { openSearchPanel } from "@codemirror/search";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { FileEditor } from "../editor/fileEditor";
import { deleteFile, renameFile } from "../kit/actions";
import { isText } from "../kit/files";
import type { Session } from "../session";
import { attempt, notify } from "../ui/notices";
import { Mistakes } from "./Findings";
import { OtherFile } from "./OtherFile";
import { UndoButtons } from "./Undoing";

function Tools({ session, editor, path }: { session: Session; editor: FileEditor; path: string }): VNode {
  const toDefinition = (): void => {
    const place = editor.definition();
    if (session.has(place)) session.reveal(place);
    else notify("Put the cursor in the name of a constant, table, procedure or other item first.");
  };
  const toForm = (): void => {
    const { number: line, from, text } = editor.view.state.doc.lineAt(editor.view.state.selection.main.head);
    const column = [...text.slice(0, editor.view.state.selection.main.head - from)].length + 1;
    session.showForm({ file: path, line, column, end_line: line, end_column: column });
  };
  return (
    <div class="toolbar">
      <h2>{path}</h2>
      <UndoButtons session={session} />
      {isText(path) && (
        <>
          <button onClick={() => openSearchPanel(editor.view)}>Find</button>
          <button title="Go to where the name at the cursor is defined (F12)" onClick={toDefinition}>
            Definition
          </button>
          <button title="See the item at the cursor in its form" onClick={toForm}>
            Form
          </button>
        </>
      )}
      <button onClick={() => attempt(renameFile(session.kit, path).then((renamed) => session.open(renamed)))}>
        Rename
      </button>
      <button onClick={() => deleteFile(session.kit, path)}>Delete</button>
    </div>
  );
}

export function Writing({ session }: { session: Session }): VNode {
  const editor = useMemo(() => new FileEditor(session), [session]);
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    parent.current?.append(editor.view.dom);
    return () => editor.close();
  }, [editor]);
  const path = session.file.value;
  const other = path === undefined || isText(path) ? undefined : session.kit.files.value.get(path);
  return (
    <section class="writing" aria-label="Editor">
      {path === undefined ? (
        <p class="waiting">This kit has no files. Add one.</p>
      ) : (
        <Tools session={session} editor={editor} path={path} />
      )}
      {editor.fault.value && <p class="waiting">{editor.fault}</p>}
      <div
        class="editor"
        ref={parent}
        hidden={path === undefined || editor.path.value !== path || editor.fault.value !== undefined}
      />
      {path !== undefined && other && <OtherFile session={session} path={path} bytes={other} />}
      {session.view.value !== "design" && <Mistakes session={session} isOpen onFix={(edit) => editor.apply(edit)} />}
    </section>
  );
}
