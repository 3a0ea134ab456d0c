import type { VNode } from "preact";
import { openManual } from "../../manual/manual";

/** An example in TOML, as it would be typed into a form. */
const asTyped = (code: string): string =>
  code.replace(/^\{ (.*) \}$/, (_, pairs: string) => pairs.replaceAll(" = ", ": ")).replaceAll('"', "");

/** A key's line of help, which has `code` and links into the manual. */
export function Help({ text, id, isPlain }: { text: string; id?: string; isPlain?: boolean }): VNode {
  const part = (words: string, i: number): VNode | string => {
    const [, label, link] = /^\[(.*)\]\((.*)\)$/.exec(words) ?? [];
    if (words.startsWith("`")) return <code key={i}>{asTyped(words.slice(1, -1))}</code>;
    if (label === undefined || isPlain) return label ?? words;
    return (
      <button key={i} type="button" class="link" onClick={() => openManual(link)}>
        {label}
      </button>
    );
  };
  return (
    <span class="help" id={id}>
      {text.split(/(`[^`]+`|\[[^\]`]+\]\([^)]+\))/).map(part)}
    </span>
  );
}
