// An Emscripten library: the functions of imports.h. They only carry values to and from `Module.host`.
addToLibrary({
  muster_has_stack__sig: "ip",
  /** @param {number} bytes */
  muster_has_stack: (bytes) => Module.host.hasStack(bytes),

  muster_decode_svg__sig: "ippi",
  /** @type {(svg: number, size: number, width: number) => number} */
  muster_decode_svg: (svg, size, width) => {
    const answer = Module.host.decodeSvg(HEAPU8.slice(svg, svg + size), width);
    if (typeof answer === "string") return -1 - ["damaged", "too costly", "unavailable"].indexOf(answer);
    Module.svgAnswer = answer;
    return answer.length;
  },

  muster_take_svg__sig: "vp",
  /** @param {number} into */
  muster_take_svg: (into) => {
    HEAPU8.set(Module.svgAnswer ?? [], into);
    Module.svgAnswer = undefined;
  },

  /** @param {number} descriptor */
  muster_lock: (descriptor) => Module.host.lock?.(descriptor) ?? true,
  /** @param {number} held */
  muster_hold_signals: (held) => Module.host.holdSignals?.(held !== 0),

  muster_follow__sig: "vpp",
  /** @type {(pairs: number, size: number) => void} */
  muster_follow: (pairs, size) => Module.host.follow?.(HEAPU8.slice(pairs, pairs + size)),
  muster_wait_for_change: () => Module.host.waitForChange?.(),
});
