// Files that are dropped anywhere on the window.
import { addFiles } from "./kit/actions";
import { extensionOf } from "./kit/files";
import { type Picked, pickedByDrop } from "./kit/incoming";
import { openPicked, session } from "./opening";
import { attempt } from "./ui/notices";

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
export function acceptDrops(): void {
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
