// What stands in the editor's place for a file that is not text.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { WorkbookTools } from "../design/grids/FileGrid";
import type { Bytes, Place } from "../engine/protocol";
import { isArmyFile, isFont, isWorkbook, nameOf, pictureType } from "../kit/files";
import { openManual } from "../manual/manual";
import type { Session } from "../session";
import { download } from "../ui/download";
import { sizeText } from "../ui/words";

/** A data URL has no origin, so a kit's SVG stays harmless even if it is opened in a tab of its own. */
function Picture({ bytes, type, path }: { bytes: Bytes; type: string; path: string }): VNode | null {
  const url = useSignal("");
  useEffect(() => {
    const reader = new FileReader();
    reader.onload = () => (url.value = reader.result as string);
    reader.readAsDataURL(new Blob([bytes], { type }));
    return () => reader.abort();
  }, [bytes, type]);
  return url.value ? <img src={url.value} alt={path} /> : null;
}

function Row({ place, cell }: { place: Place; cell: NonNullable<Place["cell"]> }): VNode {
  const column = [...cell.row].slice(0, place.column - 1).filter((letter) => letter === "\t").length;
  return (
    <figure class="sheet-row">
      <figcaption>
        Row {place.line} of the sheet {cell.sheet}, with {cell.name} marked
      </figcaption>
      {cell.row
        .split("\t")
        .map((text, i) => (i === column ? <mark key={i}>{text}</mark> : text && <span key={i}>{text}</span>))}
    </figure>
  );
}

export function OtherFile({ session, path, bytes }: { session: Session; path: string; bytes: Bytes }): VNode {
  const type = pictureType(path);
  const place = session.wanted.value?.file === path ? session.wanted.value : null;
  // The row is of these bytes, and would mislead beside a newer copy.
  useEffect(
    () => () => void (session.wanted.peek()?.file === path && (session.wanted.value = null)),
    [session, path, bytes],
  );
  return (
    <div class="other-file scrolls" tabindex={0}>
      {type && <Picture key={path} bytes={bytes} type={type} path={path} />}
      {place?.cell && <Row place={place} cell={place.cell} />}
      <p>{sizeText(bytes.length)}.</p>
      {type && (
        <p>
          To print it in a rule, write <code>![]({path.includes(" ") ? `<${path}>` : path})</code>
        </p>
      )}
      {isArmyFile(path) && (
        <>
          <p>
            To change it, use the program that made it, and drop the new copy here. The manual tells{" "}
            <button class="link" onClick={() => openManual("armies.md")}>
              how a kit reads it
            </button>
            .
          </p>
          <p>
            <button onClick={() => download(nameOf(path), bytes)}>Download it</button>
          </p>
          {isWorkbook(path) && <WorkbookTools design={session.design} file={path} />}
        </>
      )}
      {isFont(path) && (
        <p>
          To print in this font, name it in{" "}
          <button class="link" onClick={() => openManual("themes.md")}>
            a theme of your own
          </button>
          .
        </p>
      )}
    </div>
  );
}
