// The engine knows only POSIX paths. On Windows it sees C:\games as /C:/games, and \\server\share as
// /UNC/server/share.

/**
 * @typedef {object} Paths
 * @property {(path: string) => string} toEngine
 * @property {(path: string) => string | undefined} toSystem Nothing for a folder above all drives and shares.
 * @property {(args: string[]) => string[]} arguments The command line, with its paths as the engine sees them.
 */

/** @param {string} path */
function fromWindows(path) {
  return path
    .replaceAll("\\", "/")
    .replace(/^\/\/\?\/(UNC\/)?/, (_prefix, isShare) => (isShare ? "//" : ""))
    .replace(/^\/\//, "/UNC/")
    .replace(/^([a-z]):\//i, (_root, drive) => `/${drive.toUpperCase()}:/`);
}

/** @param {string} path */
function toWindows(path) {
  if (/^\/(UNC(\/[^/]+)?\/?)?$/.test(path)) return undefined;
  return path
    .replace(/^\/([a-z]:)(\/|$)/i, "$1/")
    .replace(/^\/UNC\//, "//")
    .replaceAll("/", "\\");
}

/**
 * Windows allows no double quote in a path, and steps have a backslash only within quotes.
 * @param {string} argument
 */
function windowsArgument(argument) {
  const [, option = "", value] = /^(--[\w-]+=|-o)?([^]*)$/.exec(argument) ?? [];
  return /"|(^|[^\p{L}])'/u.test(value) ? argument : option + fromWindows(value);
}

/**
 * @param {string} platform As `process.platform`.
 * @returns {Paths}
 */
export function pathsFor(platform) {
  if (platform !== "win32") return { toEngine: (path) => path, toSystem: (path) => path, arguments: (all) => all };
  return { toEngine: fromWindows, toSystem: toWindows, arguments: (all) => all.map(windowsArgument) };
}
