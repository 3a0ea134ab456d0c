import type { Bytes } from "../engine/protocol";

/** Only a PDF is given its true type, so that no browser shows a kit's SVG as a page of the studio's own. */
export function download(name: string, bytes: Bytes): void {
  const type = name.endsWith(".pdf") ? "application/pdf" : "application/octet-stream";
  const url = URL.createObjectURL(new Blob([bytes], { type }));
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
