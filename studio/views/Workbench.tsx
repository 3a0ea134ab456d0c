import type { ComponentChildren, VNode } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { DesignView } from "../design/DesignView";
import { ManualButton } from "../manual/ManualPanel";
import { OddsView } from "../odds/OddsView";
import { Pages } from "../pages/Pages";
import { PrintView } from "../print/PrintView";
import { hashOf, rememberEditor, route, views } from "../route";
import type { Session } from "../session";
import { capitalised } from "../ui/words";
import { FileList } from "./FileList";
import { Keeping, StorageAlarm } from "./Keeping";
import { undoByKeys } from "./Undoing";
import { Writing } from "./Writing";

export function Masthead({ title, children }: { title: string; children?: ComponentChildren }): VNode {
  return (
    <header class="masthead">
      <a class="home" href="#" aria-label="Muster: the front page">
        Muster
      </a>
      <h1>{title}</h1>
      {children}
      <ManualButton />
    </header>
  );
}

/** The editor and the pages are only hidden while another view is up, so that they keep their places. */
export function Workbench({ session }: { session: Session }): VNode {
  const view = session.view.value;
  useLayoutEffect(() => rememberEditor(view), [view]);
  useEffect(() => (view === "design" || view === "write" ? undoByKeys(session) : undefined), [view]);
  return (
    <div class="workbench">
      <Masthead title={session.kit.details.value.title}>
        <nav class="tabs" aria-label="Views">
          {views.map((other) => (
            <a key={other} href={hashOf({ ...route.value, view: other })} aria-current={other === view && "page"}>
              {capitalised(other)}
            </a>
          ))}
        </nav>
        <Keeping kit={session.kit} />
      </Masthead>
      <StorageAlarm kit={session.kit} />
      <main data-view={view} data-roomy={session.isRoomy.value}>
        {view === "design" && <DesignView session={session} />}
        <FileList session={session} />
        <Writing session={session} />
        <Pages session={session} />
        {view === "odds" && <OddsView session={session} />}
        {view === "print" && <PrintView session={session} />}
      </main>
    </div>
  );
}
