// Makes files, and names them so that whose they are cannot be missed.
import { engines } from "../engine/engine";
import type { Audience, Bytes, Finding, OutputFile, RenderRequest } from "../engine/protocol";
import { zipFolder } from "../kit/archive";
import { fileNameFor, nameOf } from "../kit/files";
import { questionsOver } from "../odds/answers";
import type { Session } from "../session";
import { printer } from "./printer";

export interface Order extends Omit<RenderRequest, "audience" | "profile"> {
  /** Left out for every audience at once. */
  audience?: Audience;
  profile?: { name: string; bytes: Bytes };
  shop?: string;
}

export interface Made {
  findings: Finding[];
  /** Nothing if the kit was refused. */
  files: (OutputFile & { name: string; bytes: Bytes })[] | null;
  bundle(): { name: string; bytes: Bytes };
}

export async function make(session: Session, { audience, profile, shop, ...options }: Order): Promise<Made> {
  await questionsOver();
  const { files, settings } = session.snapshot.peek();
  const audiences = session.outline.peek()?.audiences ?? [];
  const everyone = audiences[0]?.id ?? "";
  const engine = engines.jobs.about({ files, settings: { ...settings, ...printer.peek(), shop } });
  const render = (id: string, kinds: string[]) =>
    engine.exchange(
      "render",
      { ...options, kinds, audience: id, profile: profile?.name },
      profile ? [profile.bytes] : [],
    );
  const results = [await render(audience?.id ?? "", options.kinds)];
  // An audience also gets what everyone does. Its pack, if it has one, already holds that.
  const hasPack = results[0]?.reply.value?.some(({ kind }) => kind === "pack");
  const rest = hasPack ? options.kinds.filter((kind) => kind !== "pack") : options.kinds;
  if (audience && audience.id !== everyone && results[0]?.reply.value && (rest.length > 0 || !hasPack))
    results.push(await render(everyone, rest));

  const stem = settings.name ?? "kit";
  const titleOf = (id: string): string => fileNameFor(audiences.find((other) => other.id === id)?.title ?? id);
  const prefixOf = (id: string): string => (id === everyone ? stem : `${stem}-SECRET-${titleOf(id)}`);
  const made = results.flatMap(({ reply, parts }) =>
    (reply.value ?? []).map((file, i) => ({
      ...file,
      name: `${prefixOf(file.audience)}-${nameOf(file.path)}`,
      bytes: parts[i] ?? new Uint8Array(),
    })),
  );
  const bundle = (): { name: string; bytes: Bytes } => {
    if (made.length === 1 && made[0]) return made[0];
    const name = audience ? prefixOf(audience.id) : `${stem}-ALL-SECRETS`;
    return {
      name: `${name}.zip`,
      bytes: zipFolder(
        name,
        made.map(({ path, bytes }) => [path, bytes]),
      ),
    };
  };
  const refused = results.find(({ reply }) => !reply.value);
  return { findings: (refused ?? results[0])?.reply.findings ?? [], files: refused ? null : made, bundle };
}
