// The types that the JavaScript here shares, and what it uses of Emscripten's and resvg's generated code.

/** As host::SvgFault. */
export type SvgFault = "damaged" | "too costly" | "unavailable";

/** What imports.js calls. */
export interface Host extends Process {
  hasStack(bytes: number): boolean;
  /** Plain SVG if `width` is 0, and otherwise premultiplied RGBA. */
  decodeSvg(svg: Uint8Array, width: number): Uint8Array | SvgFault;
}

/** What only a process among others has. */
export interface Process {
  lock?(descriptor: number): boolean;
  holdSignals?(held: boolean): void;
  /** As `muster_follow` in imports.h. */
  follow?(pairs: Uint8Array): void;
  waitForChange?(): void;
}

/** Standard output or error. */
export interface Output {
  isTerminal: boolean;
  write(bytes: Uint8Array): void;
}

export interface Stream {
  fd: number;
  path: string;
  position: number;
  tty?: object;
  stream_ops: object;
}

/** Emscripten's file system, which is in memory until its methods are replaced. */
export interface FileSystem {
  ErrnoError: new (errno: number) => Error;
  streams: (Stream | null)[];
  createStream(fields: object): Stream;
  closeStream(descriptor: number): void;
  chdir(path: string): void;
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  readFile(path: string): Uint8Array;
  writeFile(path: string, bytes: Uint8Array | string): void;
}

export interface Instance {
  FS: FileSystem;
  ENV: Record<string, string | undefined>;
  ERRNO_CODES: Record<string, number>;
  /** Changes `args`. */
  callMain(args: string[]): number;
  door?: Door;
  /** Answers `door.request`. Unlike `callMain`, it can be called again. */
  _muster_serve(): void;
}

/** A message on its way through gen/service. Part 0 is JSON. */
export interface Door {
  request: Uint8Array[];
  reply: Uint8Array[];
  progress(stage: number, share: number): void;
}

export type CreateInstance = (options: object) => Promise<Instance>;

/** A new instance of resvg, with `imports` beside its own. */
export type LoadResvg = (
  code: WebAssembly.Module,
  imports: WebAssembly.Imports,
) => { Resvg: typeof import("@resvg/resvg-wasm").Resvg; memory: WebAssembly.Memory };

/** What the build makes, however the host has come by it. */
export interface Parts {
  createInstance: CreateInstance;
  code: WebAssembly.Module;
  loadResvg: LoadResvg;
  /** Called only for a kit with an SVG picture. */
  resvgCode(): WebAssembly.Module;
}

declare global {
  // Within an Emscripten library.
  function addToLibrary(functions: object): void;
  const HEAPU8: Uint8Array;
  const Module: { host: Host; door?: Door; svgAnswer?: Uint8Array };
}
