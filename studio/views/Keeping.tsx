// Where the work is kept, and the ways back to an earlier version.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { changeWithUndo } from "../kit/actions";
import { canUseFolders, downloadKit, saveToFolder } from "../kit/copies";
import type { Kit } from "../kit/kit";
import { differingPaths, listingOf, listVersions, loadVersion, type Version } from "../kit/store";
import { Dialog } from "../ui/Dialog";
import { attempt } from "../ui/notices";
import { when } from "../ui/words";

function statusOf(kit: Kit): [here: string, elsewhere: string] {
  const { state } = kit.keeping.value;
  if (state === "untouched") return ["A shipped game", "Change it to make your own copy"];
  const copied = kit.details.value.copy?.to === "folder" ? "Saved in its folder" : "Saved as a download";
  return [
    { failed: "Not kept", keeping: "Keeping…", kept: "Kept in this browser" }[state],
    kit.isCopied.value
      ? copied
      : kit.details.value.copy
        ? "Changed since it was saved to a file"
        : "Not yet saved to a file",
  ];
}

function Versions({ kit, onRestore }: { kit: Kit; onRestore(): void }): VNode {
  const versions = useSignal<Version[]>([]);
  useEffect(() => {
    if (kit.keeping.value.state === "kept") attempt(listVersions(kit.id).then((all) => (versions.value = all)));
  }, [kit.keeping.value]);
  const restore = async (version: Version): Promise<void> => {
    changeWithUndo(
      kit,
      await loadVersion(version),
      "Before you went back",
      `Went back to the version of ${when(version.time)}.`,
    );
    onRestore();
  };
  const now = listingOf(kit.files.value);
  const row = (version: Version): VNode => {
    const paths = differingPaths(version.listing, now);
    return (
      <li key={version.number}>
        <div>
          <strong>{version.label}</strong>, {when(version.time)}
          <p class="help">
            {paths.length === 0
              ? "The same as now"
              : `Differs in ${paths.slice(0, 4).join(", ")}${paths.length > 4 ? " and more" : ""}`}
          </p>
        </div>
        {paths.length > 0 && <button onClick={() => attempt(restore(version))}>Go back to this</button>}
      </li>
    );
  };
  return versions.value.length > 0 ? (
    <ul class="rows">{versions.value.map(row)}</ul>
  ) : (
    <p class="help">There are none yet.</p>
  );
}

function KeepingDialog({ kit, onClose }: { kit: Kit; onClose(): void }): VNode {
  const { copy, folder } = kit.details.value;
  const mark = (): void => {
    kit.addVersion("Marked by you", kit.files.peek());
    void kit.keep();
  };
  return (
    <Dialog title="Your work" onClose={onClose}>
      <p>
        Each change is kept at once in this browser, on this device, and nowhere else. Clearing the browser's site data
        would erase it, so save a copy when you stop for the day.
      </p>
      <p role="status">
        <strong>
          {copy
            ? `Last saved ${copy.to === "folder" ? "in its folder" : "as a download"} ${when(copy.time)}`
            : "Never saved to a file"}
          {copy && !kit.isCopied.value ? ", and changed since." : "."}
        </strong>
      </p>
      <div class="buttons start">
        <button class="main" onClick={() => downloadKit(kit)}>
          Download the kit
        </button>
        {canUseFolders && (
          <button onClick={() => attempt(saveToFolder(kit))}>
            {folder ? `Save to the folder ${folder.handle.name}` : "Save to a folder"}
          </button>
        )}
      </div>
      <p class="help">The kit's own files hold every side's secrets. Give players their packs, from Print.</p>
      <h3>Earlier versions</h3>
      <Versions kit={kit} onRestore={onClose} />
      <div class="buttons">
        <button onClick={mark}>Mark this version</button>
        <button onClick={onClose}>Close</button>
      </div>
    </Dialog>
  );
}

export function Keeping({ kit }: { kit: Kit }): VNode {
  const isOpen = useSignal(false);
  useEffect(() => {
    // The browser's own Save would write the studio, and not the kit.
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      isOpen.value = true;
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  const [here, elsewhere] = statusOf(kit);
  return (
    <>
      <p class="keeping">
        <strong>{here}</strong>
        <span>{elsewhere}</span>
      </p>
      <button onClick={() => (isOpen.value = true)}>Save…</button>
      {isOpen.value && <KeepingDialog kit={kit} onClose={() => (isOpen.value = false)} />}
    </>
  );
}

export function StorageAlarm({ kit }: { kit: Kit }): VNode | null {
  const keeping = kit.keeping.value;
  if (keeping.state !== "failed") return null;
  return (
    <div class="band alarm" role="alert">
      <span>
        <strong>Your changes are not being kept.</strong> {keeping.why} Download the kit before you close this tab.
      </span>
      <button onClick={() => downloadKit(kit)}>Download the kit</button>
      <button onClick={() => void kit.keep()}>Try again</button>
    </div>
  );
}
