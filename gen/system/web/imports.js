// An Emscripten library: the functions of imports.h. They only carry values to and from `Module.host`.
addToLibrary({
  muster_has_stack__sig: "ip",
  muster_has_stack: (/** @type {number} */ bytes) => Module.host.hasStack(bytes),

  muster_decode_svg__sig: "ippi",
  muster_decode_svg: (/** @type {number} */ svg, /** @type {number} */ size, /** @type {number} */ width) => {
    const answer = Module.host.decodeSvg(HEAPU8.slice(svg, svg + size), width);
    if (typeof answer === "string") return -1 - ["damaged", "too costly", "unavailable"].indexOf(answer);
    Module.svgAnswer = answer;
    return answer.length;
  },

  muster_take_svg__sig: "vp",
  muster_take_svg: (/** @type {number} */ into) => {
    HEAPU8.set(Module.svgAnswer ?? [], into);
    Module.svgAnswer = undefined;
  },

  muster_lock: (/** @type {number} */ descriptor) => Module.host.lock?.(descriptor) ?? true,
  muster_hold_signals: (/** @type {number} */ held) => Module.host.holdSignals?.(held !== 0),
});
