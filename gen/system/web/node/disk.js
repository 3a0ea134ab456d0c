// Puts the real disk in place of Emscripten's files in memory. Each call goes straight to Node.js, so nothing
// is cached and a rename is as atomic as the system's. Emscripten's NODEFS has neither virtue, and its
// NODERAWFS would tie the build to Node.js.
/** @import { Instance, Stream } from "../types.js" */
/** @import { Paths } from "./paths.js" */
import fs from "node:fs";

/** @typedef {Stream & { file?: number, closed?: () => void }} DiskStream A folder has no `file`. */
/** @typedef {(stream: DiskStream, heap: Int8Array, at: number, size: number) => number} Transfer */
/** @typedef {(file: number, bytes: Uint8Array, at: number, size: number, position: number) => number} SystemTransfer */

// Emscripten's numbers for the flags of open(), which are Linux's.
const openFlags = { O_WRONLY: 0o1, O_RDWR: 0o2, O_CREAT: 0o100, O_EXCL: 0o200, O_TRUNC: 0o1000, O_APPEND: 0o2000 };
const folderFlag = 0o200000;

/** @param {number} flags */
function systemFlags(flags) {
  const names = /** @type {(keyof typeof openFlags)[]} */ (Object.keys(openFlags));
  return names.reduce((all, name) => (flags & openFlags[name] ? all | fs.constants[name] : all), 0);
}

/**
 * @param {string} code
 * @returns {never}
 */
function fail(code) {
  throw Object.assign(new Error(code), { code });
}

/**
 * Turns Node's errors into Emscripten's, which become `errno`.
 * @template {unknown[]} Inputs
 * @template Result
 * @param {Instance} instance
 * @param {(...inputs: Inputs) => Result} call
 * @returns {(...inputs: Inputs) => Result}
 */
function withErrno({ FS, ERRNO_CODES }, call) {
  return (...inputs) => {
    try {
      return call(...inputs);
    } catch (error) {
      const { code } = /** @type {NodeJS.ErrnoException} */ (error);
      throw code ? new FS.ErrnoError(ERRNO_CODES[code] ?? ERRNO_CODES.EIO) : error;
    }
  };
}

/** @param {Paths} paths */
function pathMethods({ toEngine, toSystem }) {
  // Any real folder can stand in for one that is above the drives.
  const real = (/** @type {string} */ path) => toSystem(path) ?? process.cwd();
  // Most paths that are asked about are missing or are not links, and Node's errors are slow to make.
  const quietly = /** @type {const} */ ({ throwIfNoEntry: false });
  const lstat = (/** @type {string} */ path) => fs.lstatSync(real(path), quietly) ?? fail("ENOENT");
  const stat = (/** @type {string} */ path) => fs.statSync(real(path), quietly) ?? fail("ENOENT");
  return {
    lstat,
    stat,
    cwd: () => toEngine(process.cwd()),
    lookupPath: (/** @type {string} */ path) => ({ path, node: stat(path) }),
    /** @type {(folder: { path: string }, name: string) => object} */
    lookupNode: (folder, name) => ({ id: 1, mode: lstat(`${folder.path}/${name}`).mode }),
    readdir: (/** @type {string} */ path) => fs.readdirSync(real(path)),
    readFile: (/** @type {string} */ path) => fs.readFileSync(real(path)),
    readlink: (/** @type {string} */ path) =>
      lstat(path).isSymbolicLink() ? toEngine(fs.readlinkSync(real(path))) : fail("EINVAL"),
    mkdir: (/** @type {string} */ path) => fs.mkdirSync(real(path)),
    rmdir: (/** @type {string} */ path) => fs.rmdirSync(real(path)),
    // remove() tries this first, and goes on to rmdir only after Linux's error.
    unlink: (/** @type {string} */ path) => (lstat(path).isDirectory() ? fail("EISDIR") : fs.unlinkSync(real(path))),
    /** @type {(from: string, to: string) => void} */
    rename: (from, to) => fs.renameSync(real(from), real(to)),
  };
}

/**
 * @param {Instance} instance
 * @param {Paths} paths
 */
function streamMethods({ FS }, paths) {
  const { stat } = pathMethods(paths);
  /** @type {(move: SystemTransfer) => Transfer} */
  const transfer = (move) => (stream, heap, at, size) => {
    const moved = move(stream.file ?? fail("EISDIR"), new Uint8Array(heap.buffer, at, size), 0, size, stream.position);
    stream.position += moved;
    return moved;
  };
  const streamOps = { write: transfer(fs.writeSync), read: transfer(fs.readSync) };
  const fstat = (/** @type {number} */ descriptor) => {
    const stream = /** @type {DiskStream} */ (FS.streams[descriptor] ?? fail("EBADF"));
    return stream.file === undefined ? stat(stream.path) : fs.fstatSync(stream.file);
  };
  /** @type {(name: "read" | "write") => Transfer} */
  const byStream = (name) => (stream, heap, at, size) =>
    /** @type {typeof streamOps} */ (stream.stream_ops)[name](stream, heap, at, size);
  return {
    fstat,
    read: byStream("read"),
    write: byStream("write"),
    mmap: () => fail("ENODEV"),
    /** @type {(path: string, flags: number, mode: number) => Stream} */
    open(path, flags, mode) {
      if (flags & folderFlag && !stat(path).isDirectory()) fail("ENOTDIR");
      const file = flags & folderFlag ? undefined : fs.openSync(paths.toSystem(path) ?? "", systemFlags(flags), mode);
      return FS.createStream({ path, file, node: { path }, flags, position: 0, stream_ops: streamOps });
    },
    close(/** @type {DiskStream} */ stream) {
      FS.closeStream(stream.fd);
      stream.closed?.();
      if (stream.file !== undefined) fs.closeSync(stream.file);
    },
    /** @type {(stream: Stream, offset: number, whence: number) => number} */
    llseek: (stream, offset, whence) =>
      (stream.position = offset + (whence === 0 ? 0 : whence === 1 ? stream.position : fstat(stream.fd).size)),
  };
}

/**
 * @param {Instance} instance
 * @param {Paths} paths
 */
export function useDisk(instance, paths) {
  const methods = /** @type {Record<string, (...inputs: never[]) => unknown>} */ ({
    ...pathMethods(paths),
    ...streamMethods(instance, paths),
  });
  for (const [name, method] of Object.entries(methods)) {
    Object.assign(instance.FS, { [name]: withErrno(instance, method) });
  }
}
