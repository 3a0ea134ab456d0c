import type { VNode } from "preact";
import type { Finding } from "../engine/protocol";
import { isText } from "../kit/files";
import { openManual } from "../manual/manual";
import type { Session } from "../session";
import { capitalised, count, placeText } from "../ui/words";

/** A hint names a control and leaves each front end to say where that is. */
const whereControlsAre = {
  max_work: "",
  resolution: " under Print",
  house_rules: ": tick it under Print",
  thrown_dice: " by rolling it under Odds",
  new_kit: " on the front page",
};

function hintText({ hint, remedy }: Finding): string {
  return hint && capitalised(hint + (remedy ? whereControlsAre[remedy.control] : ""));
}

export function findingText(finding: Finding): string {
  return [capitalised(finding.message), hintText(finding)].filter(Boolean).join("\n");
}

export function summaryOf(findings: Finding[]): string {
  const counts = (["error", "warning", "note"] as const).flatMap((severity) => {
    const number = findings.filter((finding) => finding.severity === severity).length;
    return number > 0 ? [count(number, severity)] : [];
  });
  return counts.join(", ") || "No mistakes found";
}

interface Props {
  findings: Finding[];
  session: Session | undefined;
  /** Left out where an edit could not be trusted to land in its place. */
  onFix?: (edit: NonNullable<Finding["edit"]>) => void;
  onMoreWork(factor: number): void;
  onEstimate?: () => void;
}

const mostListed = 200;

function FindingRow({
  finding,
  session,
  onFix,
  onMoreWork,
  onEstimate,
}: Omit<Props, "findings"> & { finding: Finding }): VNode {
  const { place, edit, remedy } = finding;
  return (
    <li class={finding.severity}>
      <span class="severity">{finding.severity}</span>
      <div>
        <p>{capitalised(finding.message)}</p>
        {finding.hint && <p class="help">{hintText(finding)}</p>}
        <p class="actions">
          {session?.has(place) && (
            <button class="link" onClick={() => session.reveal(place)}>
              {placeText(place)}
            </button>
          )}
          {edit && onFix && isText(edit.place.file) && (
            <button class="small" onClick={() => onFix(edit)}>
              Fix it
            </button>
          )}
          {finding.offers_estimate && onEstimate && (
            <button class="small" onClick={onEstimate}>
              Estimate it
            </button>
          )}
          {remedy?.control === "max_work" && (
            <button class="small" onClick={() => onMoreWork(Number(remedy.value) || 10)}>
              Allow more work
            </button>
          )}
          <button class="link" onClick={() => openManual("checks.md")}>
            About “{finding.code}”
          </button>
        </p>
      </div>
    </li>
  );
}

export function Findings({ findings, ...rest }: Props): VNode | null {
  if (findings.length === 0) return null;
  const rank = ({ severity }: Finding): number => ["error", "warning", "note"].indexOf(severity);
  const listed = findings.toSorted((a, b) => rank(a) - rank(b)).slice(0, mostListed);
  return (
    <ul class="findings">
      {listed.map((finding, i) => (
        <FindingRow key={i} finding={finding} {...rest} />
      ))}
      {findings.length > mostListed && <li>And {findings.length - mostListed} more, once these are mended.</li>}
    </ul>
  );
}

export function Mistakes({
  session,
  isOpen,
  onFix,
}: {
  session: Session;
  isOpen?: boolean;
  onFix: Props["onFix"];
}): VNode {
  const checked = session.checked.value;
  const isCurrent = checked?.files === session.kit.files.value;
  return (
    <details class="mistakes" open={isOpen} data-current={isCurrent}>
      <summary>
        <span role="status">{session.checkFault.value ?? (checked ? summaryOf(checked.findings) : "Checking…")}</span>
      </summary>
      <Findings
        findings={checked?.findings ?? []}
        session={session}
        onFix={isCurrent ? onFix : undefined}
        onMoreWork={(factor) => session.configure({ max_work: factor })}
      />
    </details>
  );
}
