import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { engines } from "../engine/engine";
import type { Audience } from "../engine/protocol";
import type { Session } from "../session";
import { Working } from "../ui/controls";
import { confirm } from "../ui/Dialog";
import { download } from "../ui/download";
import { attempt } from "../ui/notices";
import { count, sizeText } from "../ui/words";
import { Findings } from "../views/Findings";
import { isPublic, SecretBand } from "./choices";
import { type Made, make, type Order } from "./job";
import { Options } from "./Options";

const mostListed = 60;

function AudienceCard({
  session,
  audience,
  isChosen,
  onChoose,
}: {
  session: Session;
  audience: Audience;
  isChosen: boolean;
  onChoose(): void;
}): VNode {
  const titles = session.aids.value?.filter((aid) => aid.audience === audience.id).map(({ title }) => title) ?? [];
  const listed = titles.slice(0, 8).join(" · ") + (titles.length > 8 ? `, and ${titles.length - 8} more` : "");
  const isOpen = isPublic(session, audience);
  return (
    <label class="audience">
      <input type="radio" name="audience" checked={isChosen} onChange={onChoose} />
      <span>
        <span class="title">{audience.title}</span>
        {!isOpen && titles.length > 0 && <span class="stamp">Secret</span>}
        <span class="help">
          {isOpen ? listed : titles.length > 0 ? `What everyone has, and: ${listed}` : "Only what everyone has"}
        </span>
      </span>
    </label>
  );
}

function Outcome({ session, made }: { session: Session; made: Made }): VNode {
  const { files, findings } = made;
  return (
    <div class="outcome" role="status">
      {!files && <p class="fault">Nothing was printed. Mend these first.</p>}
      {files?.length === 0 && <p class="fault">This audience has nothing of that kind, in that format.</p>}
      {files && files.length > 0 && (
        <>
          <p>
            <strong>{count(files.length, "file")} made.</strong>{" "}
            {files.every(({ name }) => name.endsWith(".html"))
              ? "Send it to a phone, and open it in the browser there. It needs no connection."
              : "Print at actual size, never “fit to page”."}
          </p>
          <ul class="rows">
            {files.slice(0, mostListed).map(({ path, name, bytes, pages }) => (
              <li key={path}>
                <button class="link" onClick={() => download(name, bytes)}>
                  {name}
                </button>
                <span class="help">
                  {pages > 1 && `${count(pages, "page")}, `}
                  {sizeText(bytes.length)}
                </span>
              </li>
            ))}
            {files.length > mostListed && <li>The other {files.length - mostListed} are in the zip.</li>}
          </ul>
        </>
      )}
      <Findings
        findings={findings.filter(({ severity }) => severity !== "note")}
        session={session}
        onMoreWork={(factor) => session.configure({ max_work: factor })}
      />
    </div>
  );
}

/** It always opens on what everyone may see, and forgets its files when anything that they rest on changes. */
export function PrintView({ session }: { session: Session }): VNode {
  const [chosen, order] = [useSignal(""), useSignal<Order>({ format: "pdf", kinds: ["pack"] })];
  const [made, isWorking] = [useSignal<Made | null>(null), useSignal(false)];
  const audiences = session.outline.value?.audiences ?? [];
  const audience = audiences.find(({ id }) => id === chosen.value) ?? audiences[0];
  useEffect(() => {
    made.value = null;
    return () => void (isWorking.peek() && engines.jobs.stop());
  }, [audience?.id, order.value, session.snapshot.value]);
  const print = async (wanted: Audience | undefined, asked: Order = order.peek()): Promise<void> => {
    const warning = "One zip will hold every side's secrets, each in its own folder. It is for the umpire alone.";
    if (!wanted && !(await confirm("Download everyone's files?", warning, "Download them all"))) return;
    [made.value, isWorking.value] = [null, true];
    made.value = await make(session, { ...asked, audience: wanted }).finally(() => (isWorking.value = false));
    const bundle = made.value.files?.length ? made.value.bundle() : undefined;
    if (bundle) download(bundle.name, bundle.bytes);
  };
  const { overlays = [], settings = [] } = session.snapshot.value.settings;
  return (
    <div class="print scrolls">
      <div class="ordering">
        <fieldset>
          <legend>
            <h2>Who is it for?</h2>
          </legend>
          {audiences.map((other) => (
            <AudienceCard
              key={other.id}
              session={session}
              audience={other}
              isChosen={other === audience}
              onChoose={() => (chosen.value = other.id)}
            />
          ))}
          {!audience && (
            <p class="help">
              {session.checked.value ? "Mend the kit's errors first, under Write." : "Reading the kit…"}
            </p>
          )}
        </fieldset>
        {audience && <SecretBand session={session} audience={audience} />}
        {overlays.length + settings.length > 0 && (
          <p class="band stale">With house rules: {[...overlays, ...settings].join(", ")}</p>
        )}
        {audience && (
          <div class="buttons start">
            <button class="main" disabled={isWorking.value} onClick={() => attempt(print(audience))}>
              Download the {order.value.kinds.join() === "pack" ? "pack" : "files"} for {audience.title}
            </button>
            <button
              disabled={isWorking.value}
              onClick={() => attempt(print(audience, { format: "html", kinds: [], strict: order.peek().strict }))}
            >
              For a phone
            </button>
            <button disabled={isWorking.value} onClick={() => attempt(print(undefined))}>
              Everyone's, in a zip…
            </button>
          </div>
        )}
        {isWorking.value && <Working engine={engines.jobs} onStop={() => engines.jobs.stop()} />}
        {made.value && <Outcome session={session} made={made.value} />}
      </div>
      <Options session={session} order={order} />
    </div>
  );
}
