// What build/bundle.js supplies, and the part of the File System Access API that TypeScript does not know.

declare module "built:muster.js" {
  const createInstance: import("../gen/system/web/types.js").CreateInstance;
  export default createInstance;
}

declare module "built:resvg.js" {
  const loadResvg: import("../gen/system/web/types.js").LoadResvg;
  export default loadResvg;
}

declare module "*.css";

/** The source of engine/worker.ts, bundled. */
declare const WORKER_SOURCE: string;

interface DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
}

interface Window {
  showDirectoryPicker?(options: { mode: "read" | "readwrite" }): Promise<FileSystemDirectoryHandle>;
}

interface FileSystemDirectoryHandle {
  requestPermission?(options: { mode: "readwrite" }): Promise<PermissionState>;
}
