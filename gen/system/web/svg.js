// Reads SVG pictures with resvg, which the build has made count its steps (see meter.wat) so that it can be
// stopped. Each picture gets an instance of its own, since a stopped one is left in no fit state.
/** @import { Parts, SvgFault } from "./types.js" */

// resvg takes about a hundred million steps a second, and is a few times slower than the native decoder.
const mostMillions = 1500;
const mostBytes = 1 << 30;

class TooCostly extends Error {}

/** @param {Uint8Array} bytes */
function textOf(bytes) {
  const declared = /^<\?xml[^>]*encoding=["']([\w-]+)/.exec(new TextDecoder().decode(bytes.subarray(0, 200)));
  return new TextDecoder(declared?.[1] ?? "utf-8").decode(bytes);
}

/**
 * A picture that lacks a width or a height has those of its view box, or else CSS's default, as it does in
 * the native build. resvg would make them up from the contents.
 * @param {string} svg
 */
function withNaturalSize(svg) {
  return svg.replace(/<!--[^]*?-->|<svg\b(?:[^>"']|"[^"]*"|'[^']*')*>([^]*)/g, (whole, rest) => {
    if (rest === undefined) return whole;
    const tag = whole.slice(0, whole.length - rest.length);
    /** @param {string} name */
    const value = (name) => new RegExp(`\\s${name}\\s*=\\s*["']([^"']*)`).exec(tag)?.[1].trim();
    if ([value("width"), value("height")].every((size) => size && !/%$|^auto$/.test(size))) return whole;
    const [, , width = 300, height = 150] = value("viewBox")?.split(/[\s,]+/) ?? [];
    const others = tag.slice("<svg".length).replace(/\s(width|height)\s*=\s*("[^"]*"|'[^']*')/g, "");
    return `<svg width="${width}" height="${height}"${others}${rest}`;
  });
}

/** @param {Parts} parts */
function meteredResvg(parts) {
  let millions = 0;
  const million = () => {
    if (++millions > mostMillions || resvg.memory.buffer.byteLength > mostBytes) throw new TooCostly();
  };
  const resvg = parts.loadResvg(parts.resvgCode(), { meter: { million } });
  return resvg.Resvg;
}

/**
 * @param {Parts} parts
 * @param {() => Uint8Array[]} fonts For the picture's text.
 * @param {Uint8Array} bytes
 * @param {number} width In pixels, or 0 to reduce the picture to plain SVG.
 * @returns {Uint8Array | SvgFault}
 */
export function decodeSvg(parts, fonts, bytes, width) {
  let Resvg;
  try {
    Resvg = meteredResvg(parts);
  } catch {
    return "unavailable";
  }
  try {
    const svg = withNaturalSize(textOf(bytes));
    const picture = new Resvg(svg, {
      font: { fontBuffers: /<(\w+:)?text\b/.test(svg) ? fonts() : [], defaultFontFamily: "DejaVu Sans" },
      fitTo: width > 0 ? { mode: "width", value: width } : { mode: "original" },
    });
    return width > 0 ? picture.render().pixels : new TextEncoder().encode(picture.toString());
  } catch (error) {
    // Running out of memory is a trap, and running out of stack a RangeError.
    const isCostly = [TooCostly, WebAssembly.RuntimeError, RangeError].some((kind) => error instanceof kind);
    return isCostly ? "too costly" : "damaged";
  }
}
