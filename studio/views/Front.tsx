import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { canUseFolders } from "../kit/copies";
import { storageFault } from "../kit/kit";
import { deleteKit, differingPaths, type KitRecord, listKits } from "../kit/store";
import { ManualButton } from "../manual/ManualPanel";
import { openFolder, openPicked, unkept } from "../opening";
import { frontPicture, type Game, games } from "../payload";
import { go, hashOf } from "../route";
import { FileButton } from "../ui/controls";
import { confirm } from "../ui/Dialog";
import { attempt } from "../ui/notices";
import { when } from "../ui/words";
import { askForNewGame } from "./NewGame";

const isCopied = ({ copy, listing }: KitRecord): boolean =>
  !!copy && differingPaths(copy.listing, listing).length === 0;

function OwnKits(): VNode | null {
  const [kits, fault] = [useSignal<KitRecord[]>([]), useSignal("")];
  const list = (): Promise<unknown> =>
    listKits().then(
      (all) => (kits.value = all),
      (why) => (fault.value = storageFault(why)),
    );
  useEffect(() => void list(), []);
  const remove = async (kit: KitRecord): Promise<void> => {
    const loss = isCopied(kit) ? "Your saved copy is not touched." : "Its latest changes are saved nowhere else.";
    if (
      !(await confirm(
        `Delete ${kit.title}?`,
        `It and its earlier versions will be erased from this browser. ${loss}`,
        "Delete it",
      ))
    )
      return;
    await deleteKit(kit.id);
    await list();
  };
  const atRisk = unkept.value.filter((kit) => kit.keeping.value.state === "failed");
  if (kits.value.length + atRisk.length === 0 && !fault.value) return null;
  return (
    <section>
      <h2>Your kits</h2>
      {fault.value && (
        <p class="band alarm" role="alert">
          {fault} You can still work, but download your kit before you close this tab.
        </p>
      )}
      <ul class="rows">
        {atRisk.map(({ id, details }) => (
          <li key={id}>
            <div>
              <a class="title" href={hashOf({ kit: id })}>
                {details.value.title}
              </a>
              <p class="fault">Not kept: open it, and download it.</p>
            </div>
          </li>
        ))}
        {kits.value
          .filter(({ id }) => !atRisk.some((kit) => kit.id === id))
          .map((kit) => (
            <li key={kit.id}>
              <div>
                <a class="title" href={hashOf({ kit: kit.id })}>
                  {kit.title}
                </a>
                <p class="help">
                  Changed {when(kit.changed)}. {isCopied(kit) ? "Also saved to a file." : "Only in this browser."}
                </p>
              </div>
              <button aria-label={`Delete ${kit.title}`} onClick={() => attempt(remove(kit))}>
                Delete
              </button>
            </li>
          ))}
      </ul>
    </section>
  );
}

function GameCard({ game }: { game: Game }): VNode {
  return (
    <li>
      <a href={hashOf({ game: game.name })}>
        <img src={frontPicture(`pictures/${game.name}.png`)} alt="" />
        <span class="title">{game.title}</span>
        <span>{game.subtitle}</span>
      </a>
    </li>
  );
}

export function Front(): VNode {
  return (
    <main class="front scrolls">
      <header>
        <p class="kicker">For tabletop wargames</p>
        <h1>Muster</h1>
        <p class="lead">Describe your game once. Muster finds the mistakes, works out the odds and prints the kit.</p>
      </header>
      <div class="buttons centre">
        <button class="main" onClick={() => attempt(askForNewGame())}>
          Start a new game
        </button>
        {canUseFolders ? (
          <button onClick={() => attempt(openFolder())}>Open a folder</button>
        ) : (
          <FileButton isFolder onPick={(picked) => attempt(openPicked(picked))}>
            Open a folder
          </FileButton>
        )}
        <FileButton onPick={(picked) => attempt(openPicked(picked))}>Open a zip or files</FileButton>
        <button onClick={() => go({ view: "odds" })}>Work out some odds</button>
        <ManualButton />
      </div>
      <p class="help centre">
        You can also drop a kit on this page, or just a spreadsheet, an army builder's roster or a Markdown file.
        Everything stays on this device: Muster sends nothing anywhere.
      </p>
      <OwnKits />
      <section>
        <h2>Games to print or take apart</h2>
        <ul class="games">
          {games.map((game) => (
            <GameCard key={game.name} game={game} />
          ))}
        </ul>
      </section>
    </main>
  );
}
