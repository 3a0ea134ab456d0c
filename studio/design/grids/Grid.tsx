// A spreadsheet. Only the rows in sight are in the page, and one box, which keeps the focus, lies over the active cell.
import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useId, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Design, Located } from "../design";
import { Notes } from "../forms/Notes";
import { GridTools } from "./GridTools";
import type { Cell, Rows } from "./rows";
import { breakSign, Sheet } from "./sheet";

const rowHeight = matchMedia("(pointer: coarse)").matches ? 42 : 30;
const numbersWidth = 40;
const rowsInSight = 14;
const spareRows = 6;
const millisecondsBeforeTurning = 300;

/** Where each column starts, and where the last one ends. */
function edgesOf(rows: Rows): number[] {
  const sampled = Array.from({ length: Math.min(rows.count, 40) }, (_, row) => row);
  const edges = [numbersWidth];
  for (const column of rows.columns) {
    const letters = Math.max(
      column.letters ?? 0,
      column.label.length + 1,
      ...sampled.map((row) => rows.text(row, column).length),
    );
    edges.push((edges.at(-1) ?? 0) + Math.min(250, Math.max(edges.length === 1 ? 104 : 60, 20 + 7 * letters)));
  }
  return edges;
}

function CellBox({ sheet, edges, describedBy }: { sheet: Sheet; edges: number[]; describedBy: string }): VNode {
  const [box, listId] = [useRef<HTMLInputElement>(null), useId()];
  const [{ row, column }, editing] = [sheet.active, sheet.editing.value];
  const own = sheet.rows.columns[column];
  const text = (editing?.text ?? sheet.textAt(sheet.active)).replaceAll("\n", breakSign);
  // With all of it selected, the first letter typed replaces the cell.
  useLayoutEffect(() => {
    if (document.activeElement !== box.current) return;
    if (!editing) box.current?.select();
    else if (!editing.isFresh && editing.text === editing.old) box.current?.setSelectionRange(text.length, text.length);
  });
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.isComposing) return;
    if (event.key === "Enter" && event.altKey && editing) {
      box.current?.setRangeText(breakSign, box.current.selectionStart ?? 0, box.current.selectionEnd ?? 0, "end");
      sheet.type(box.current?.value.replaceAll(breakSign, "\n") ?? "");
    } else if (!sheet.press(event)) return;
    event.preventDefault();
  };
  const onClipboard = (event: ClipboardEvent): void => {
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    if (editing && !(event.type === "paste" && /[\t\n]/.test(pasted))) return;
    event.preventDefault();
    sheet.commit();
    if (event.type === "paste") return sheet.paste(pasted);
    event.clipboardData?.setData("text/plain", sheet.copied());
    if (event.type === "cut") sheet.clear();
  };
  const [left = 0, right = 0] = edges.slice(column);
  return (
    <>
      <input
        ref={box}
        class={editing ? "cell-box editing" : "cell-box"}
        style={{
          left,
          top: (row + 1) * rowHeight,
          width: editing ? Math.max(right - left, Math.min(320, 24 + 7 * text.length)) : right - left,
          height: rowHeight,
        }}
        aria-label={`${sheet.rows.label}: ${own?.label ?? ""}, row ${row + 1}`}
        aria-describedby={describedBy}
        value={text}
        readOnly={!sheet.canEdit}
        inputMode={editing ? "text" : "none"}
        autocomplete="off"
        list={editing && own?.choices?.length ? listId : undefined}
        data-own-undo={(editing && !sheet.rows.isLive) || undefined}
        onFocus={(event) => editing ?? event.currentTarget.select()}
        onInput={(event) => sheet.type(event.currentTarget.value.replaceAll(breakSign, "\n"))}
        onBlur={() => sheet.commit()}
        {...{ onKeyDown, onCopy: onClipboard, onCut: onClipboard, onPaste: onClipboard }}
      />
      <datalist id={listId}>
        {editing && own?.choices?.map((choice) => <option key={choice} value={choice} />)}
      </datalist>
    </>
  );
}

function Body({
  sheet,
  edges,
  first,
  notes,
}: {
  sheet: Sheet;
  edges: number[];
  first: number;
  notes: [Cell, Located][];
}): VNode {
  const { rows, columns } = sheet.selected;
  const [top = 0, bottom = 0] = [rows[0], rows.at(-1)];
  const severityAt = (row: number, column: number): string =>
    notes.find(([cell]) => cell.row === row && cell.column === column)?.[1].finding.severity ?? "";
  const gridTemplateColumns = edges.map((edge, i) => `${edge - (edges[i - 1] ?? 0)}px`).join(" ");
  const shown = Array.from(
    { length: Math.max(0, Math.min(rowsInSight + 2 * spareRows, sheet.height - first)) },
    (_, i) => first + i,
  );
  return (
    <div
      role="grid"
      aria-label={sheet.rows.label}
      aria-rowcount={sheet.height + 1}
      style={{ height: (sheet.height + 1) * rowHeight, width: edges.at(-1), "--row": `${rowHeight}px` }}
    >
      <div role="row" class="head" aria-rowindex={1} style={{ gridTemplateColumns }}>
        <span role="columnheader">
          <span class="unseen">Row</span>
        </span>
        {sheet.rows.columns.map(({ name, label }, column) => (
          <span
            role="columnheader"
            key={name}
            data-row={-1}
            data-column={column}
            class={columns.includes(column) ? "on" : ""}
          >
            {label || <span class="unseen">Column {column + 1}</span>}
          </span>
        ))}
      </div>
      {shown.map((row) => (
        <div role="row" key={row} aria-rowindex={row + 2} style={{ gridTemplateColumns, top: (row + 1) * rowHeight }}>
          <span
            role="rowheader"
            data-row={row}
            data-column={-1}
            class={`${severityAt(row, -1)} ${row >= top && row <= bottom ? "on" : ""}`}
          >
            {row < sheet.rows.count ? row + 1 : "+"}
          </span>
          {sheet.rows.columns.map(({ name, isFixed }, column) => (
            <span
              role="gridcell"
              key={name}
              data-row={row}
              data-column={column}
              class={`${severityAt(row, column)} ${isFixed ? "fixed" : ""}`}
              aria-selected={row >= top && row <= bottom && columns.includes(column)}
            >
              {sheet.textAt({ row, column }).replaceAll("\n", ` ${breakSign} `)}
            </span>
          ))}
        </div>
      ))}
    </div>
  );
}

function cellUnder({ target }: Event): Cell | undefined {
  const data = (target as HTMLElement).closest<HTMLElement>("[data-row]")?.dataset;
  return data && { row: Number(data.row), column: Number(data.column) };
}

/** A finger selects by a tap, so that it can still scroll. A second tap edits, as a double click does. */
function pointing(sheet: Sheet, focus: () => void): Record<string, (event: PointerEvent) => void> {
  const choose = (event: MouseEvent, { row, column }: Cell): void => {
    if (column < 0) sheet.selectRows(event.shiftKey ? sheet.active.row : row, row);
    else sheet.go({ row: Math.max(0, row), column }, event.shiftKey);
    if (row < 0) sheet.go({ row: sheet.rows.count - 1, column }, true);
    focus();
  };
  return {
    onMouseDown(event) {
      const cell = cellUnder(event);
      if (!cell) return;
      event.preventDefault();
      const isAgain = cell.row === sheet.active.row && cell.column === sheet.active.column && !event.shiftKey;
      const wasFocused = document.activeElement?.parentElement === event.currentTarget;
      choose(event, cell);
      if (isAgain && (event.detail > 1 || (wasFocused && matchMedia("(pointer: coarse)").matches))) sheet.begin();
    },
    onMouseOver(event) {
      const cell = cellUnder(event);
      if (
        cell &&
        event.buttons === 1 &&
        cell.row >= 0 &&
        document.activeElement?.parentElement === event.currentTarget &&
        !sheet.editing.peek()
      )
        sheet.go({ row: cell.row, column: cell.column < 0 ? sheet.rows.columns.length - 1 : cell.column }, true);
    },
  };
}

interface Props {
  design: Design;
  rows: Rows;
  /** What to show beneath, about the active row. */
  detail?(row: number): ComponentChildren;
}

export function Grid({ design, rows, detail }: Props): VNode {
  const sheet = useMemo(() => new Sheet(rows), []);
  sheet.rows = rows;
  const [frame, first, helpId] = [useRef<HTMLDivElement>(null), useSignal(0), useId()];
  const lastEdges = useRef<number[]>([]);
  if (!sheet.editing.value || lastEdges.current.length !== rows.columns.length + 1) lastEdges.current = edgesOf(rows);
  const [edges, { row, column }] = [lastEdges.current, sheet.reach];
  const focus = (): void => frame.current?.querySelector("input")?.focus({ preventScroll: true });
  useLayoutEffect(() => {
    const [box, left = 0, right = 0] = [frame.current, ...edges.slice(column)];
    if (!box) return;
    box.scrollTop = Math.min(row * rowHeight, Math.max(box.scrollTop, (row + 2) * rowHeight - box.clientHeight));
    box.scrollLeft = Math.min(left - numbersWidth, Math.max(box.scrollLeft, right - box.clientWidth));
  }, [row, column]);
  useEffect(() => {
    const isWorkedOn = frame.current?.contains(document.activeElement) && row < rows.count;
    const timer = setTimeout(
      () => isWorkedOn && rows.spotOf && (design.row.value = rows.spotOf(row)),
      millisecondsBeforeTurning,
    );
    return () => clearTimeout(timer);
  }, [row]);
  const wanted = design.wanted.value;
  useEffect(() => {
    const cell = wanted && design.wanted.peek() === wanted && rows.cellAt(wanted);
    if (!cell) return;
    design.wanted.value = null;
    sheet.go(cell);
    frame.current?.scrollIntoView({ block: "nearest" });
    focus();
  }, [wanted]);
  const notes = design.findings.value.flatMap((located): [Cell, Located][] => {
    const cell = rows.cellAt(located);
    return cell ? [[cell, located]] : [];
  });
  const nearness = ([cell]: [Cell, Located]): number => Math.abs(cell.row - sheet.active.row);
  return (
    <div class="grid">
      <div
        class="grid-frame"
        ref={frame}
        style={{ maxHeight: (rowsInSight + 1) * rowHeight }}
        onScroll={(event) =>
          (first.value = Math.max(0, Math.floor(event.currentTarget.scrollTop / rowHeight) - spareRows))
        }
        {...pointing(sheet, focus)}
      >
        <Body
          sheet={sheet}
          edges={edges}
          first={Math.min(first.value, Math.max(0, sheet.height - rowsInSight))}
          notes={notes}
        />
        <CellBox sheet={sheet} edges={edges} describedBy={helpId} />
      </div>
      <p class="help" id={helpId} hidden={!rows.write || rows.count > 0}>
        {rows.write && "Type in the last row to add one, or paste from a spreadsheet. "}Escape and then Tab leaves the
        grid.
      </p>
      {rows.write && <GridTools sheet={sheet} onDone={focus} />}
      <Notes design={design} notes={notes.sort((a, b) => nearness(a) - nearness(b)).map(([, located]) => located)} />
      {sheet.active.row < rows.count && detail?.(sheet.active.row)}
    </div>
  );
}
