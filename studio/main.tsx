import { effect } from "@preact/signals";
import { render, type VNode } from "preact";
import { acceptDrops } from "./drops";
import { manualPlace } from "./manual/manual";
import { ManualPanel } from "./manual/ManualPanel";
import { OddsView } from "./odds/OddsView";
import { session, startOpening } from "./opening";
import { loadFonts } from "./payload";
import { route } from "./route";
import "./style/base.css";
import "./style/controls.css";
import "./style/parts.css";
import "./style/overlays.css";
import "./style/front.css";
import "./style/workbench.css";
import "./style/editor.css";
import "./style/design.css";
import "./style/forms.css";
import "./style/grid.css";
import "./style/map.css";
import "./style/odds.css";
import "./style/print.css";
import "./style/manual.css";
import { question } from "./ui/Dialog";
import { NoticeList } from "./ui/NoticeList";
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

function App(): VNode {
  return (
    <>
      <Screen />
      {manualPlace.value && <ManualPanel />}
      <NoticeList />
      {question.value}
    </>
  );
}

loadFonts();
startOpening();
acceptDrops();
effect(() => void (document.title = [session.value?.kit.details.value.title, "Muster"].filter(Boolean).join(" · ")));
render(<App />, document.getElementById("app") ?? document.body);
