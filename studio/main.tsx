import { effect } from "@preact/signals";
import { render, type VNode } from "preact";
import { addFiles } from "./kit/actions";
import { extensionOf } from "./kit/files";
import { type Picked, pickedByDrop } from "./kit/incoming";
import { manualPlace } from "./manual/manual";
import { ManualPanel } from "./manual/ManualPanel";
import { OddsView } from "./odds/OddsView";
import { openPicked, session, startOpening } from "./opening";
import { loadFonts } from "./payload";
import { route } from "./route";
import "./style/base.css";
import "./style/controls.css";
import "./style/parts.css";
import "./style/overlays.css";
import "./style/front.css";
import "./style/workbench.css";
import "./style/editor.css";
import "./style/odds.css";
import "./style/print.css";
import "./style/manual.css";
import { question } from "./ui/Dialog";
import { attempt, dismiss, type Notice, notices } from "./ui/notices";
import { Front } from "./views/Front";
import { Masthead, Workbench } from "./views/Workbench";

function Screen(): VNode | null {
  const { kit, game, view } = route.value;
  if (session.value) return <Workbench key={session.value.kit.id} session={session.value} />;
  if (kit !== undefined || game !== undefined) return null;
  if (view !== "odds") return <Front />;
  return (
    <div class="workbench">
      <Masthead title="Odds" />
      <main data-view="odds">
        <OddsView session={undefined} />
      </main>
    </div>
  );
}

function NoticeRow({ notice }: { notice: Notice }): VNode {
  const act = (): void => {
    notice.action?.run();
    dismiss(notice);
  };
  return (
    <div class={notice.isUrgent ? "notice urgent" : "notice"}>
      <span>{notice.text}</span>
      {notice.action && <button onClick={act}>{notice.action.label}</button>}
      <button onClick={() => dismiss(notice)}>Dismiss</button>
    </div>
  );
}

function App(): VNode {
  return (
    <>
      <Screen />
      {manualPlace.value && <ManualPanel />}
      <div class="notices" role="status">
        {notices.value.map((notice) => (
          <NoticeRow key={notice.text} notice={notice} />
        ))}
      </div>
      {question.value}
    </>
  );
}

/** A zip or a whole kit's folder is opened. Anything else joins the kit that is open. */
async function takeDrop(picked: Picked[]): Promise<void> {
  const open = session.peek();
  const isKit = picked.some(
    ({ path }) => /^[^/]+\/kit\.toml$/.test(path) || (extensionOf(path) === "zip" && !path.includes("/")),
  );
  if (open && !isKit) open.open(await addFiles(open.kit, picked));
  else await openPicked(picked);
}

// Taken before the editor can, which would paste a dropped file's text.
function acceptDrops(): void {
  const onFiles = (type: "dragover" | "drop", take: (transfer: DataTransfer) => void): void => {
    const listener = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", type === "dragover");
      take(event.dataTransfer);
    };
    addEventListener(type, listener, { capture: true });
  };
  onFiles("dragover", (transfer) => (transfer.dropEffect = "copy"));
  onFiles("drop", (transfer) => attempt(pickedByDrop(transfer).then(takeDrop)));
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
}

loadFonts();
startOpening();
acceptDrops();
effect(() => void (document.title = [session.value?.kit.details.value.title, "Muster"].filter(Boolean).join(" · ")));
render(<App />, document.getElementById("app") ?? document.body);
