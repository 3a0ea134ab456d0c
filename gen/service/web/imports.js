// An Emscripten library: the functions that serve.cpp imports. They carry a message to and from `Module.door`.
addToLibrary({
  /** @param {number} part */
  muster_request_size: (part) => Module.door?.request[part]?.length ?? -1,

  muster_take_request__sig: "vip",
  /** @type {(part: number, into: number) => void} */
  muster_take_request: (part, into) => HEAPU8.set(Module.door?.request[part] ?? [], into),

  muster_reply__sig: "vpp",
  /** @type {(part: number, size: number) => void} */
  muster_reply: (part, size) => void Module.door?.reply.push(HEAPU8.slice(part, part + size)),

  /** @type {(stage: number, share: number) => void} */
  muster_progress: (stage, share) => Module.door?.progress(stage, share),
});
