// Node.js has no flock(), so a lock is a file that names its process, and is void once that has ended.
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

/** @param {unknown} error */
const codeOf = (error) => /** @type {NodeJS.ErrnoException} */ (error).code;

/** @param {string} lockFile */
function isHeld(lockFile) {
  try {
    const holder = Number(fs.readFileSync(lockFile, "utf8"));
    return holder > 0 && holder !== process.pid && process.kill(holder, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

/**
 * @param {string} folder
 * @returns {(() => void) | undefined} What releases it, or nothing if another process holds it.
 */
export function lockFolder(folder) {
  const name = createHash("sha256").update(fs.realpathSync.native(folder)).digest("hex").slice(0, 16);
  const lockFile = path.join(os.tmpdir(), `muster-${name}.lock`);
  try {
    if (fs.existsSync(lockFile) && !isHeld(lockFile)) fs.rmSync(lockFile, { force: true });
    fs.writeFileSync(lockFile, String(process.pid), { flag: "wx" });
    return () => fs.rmSync(lockFile, { force: true });
  } catch (error) {
    // Having nowhere to keep locks is no reason to refuse.
    return codeOf(error) === "EEXIST" ? undefined : () => {};
  }
}
