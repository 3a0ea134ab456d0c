import type { VNode } from "preact";
import { addFiles, newFile } from "../kit/actions";
import { folderOf, nameOf, sortedPaths } from "../kit/files";
import type { Session } from "../session";
import { FileButton } from "../ui/controls";
import { attempt } from "../ui/notices";
import { count } from "../ui/words";

export function FileList({ session }: { session: Session }): VNode {
  const paths = sortedPaths(session.kit.files.value);
  const findings = session.checked.value?.findings.filter(({ severity }) => severity !== "note") ?? [];
  const open = (path: string | undefined): void => session.open(path);
  const row = (path: string, i: number): VNode => {
    const own = findings.filter(({ place }) => place?.file === path);
    const severity = own.some((finding) => finding.severity === "error") ? "error" : "warning";
    return (
      <li key={path} class={folderOf(path) && "inner"}>
        {folderOf(path) !== folderOf(paths[i - 1] ?? "") && <span class="folder">{folderOf(path)}</span>}
        <button aria-current={path === session.file.value} onClick={() => open(path)}>
          <span>{nameOf(path)}</span>
          {own.length > 0 && (
            <span class={`badge ${severity}`} title={count(own.length, "finding")}>
              {own.length}
            </span>
          )}
        </button>
      </li>
    );
  };
  return (
    <nav class="files" aria-label="Files">
      <h2>Files</h2>
      <ul>{paths.map(row)}</ul>
      <div class="buttons">
        <button onClick={() => attempt(newFile(session.kit).then(open))}>New file</button>
        <FileButton onPick={(picked) => attempt(addFiles(session.kit, picked).then(open))}>Add files</FileButton>
      </div>
      <p class="help">Or drop pictures, fonts and spreadsheets here.</p>
    </nav>
  );
}
