// The project's fonts. Each has the others behind it, and then the system's, for letters that it lacks.

import { contextOf } from "./sprite.js";

const USUAL = "Game"; // the page's style loads this one
const MEASURING_SIZE = 1000;
const WIDTHS_KEPT = 2000;
const ruler = contextOf(1, 1);

/** @type {Map<string, number>} */
const widths = new Map();

/** @type {Map<string, string>} */
const families = new Map();
let behind = `${USUAL}, sans-serif`;

/** @param {Record<string, string>} others the path of each other font, by every name that it has */
export async function loadFonts(others) {
  const paths = [...new Set(Object.values(others))];
  const faces = paths.map((path, number) => new FontFace(`${USUAL}${number}`, `url("${path}")`));
  for (const face of faces) document.fonts.add(face);
  for (const [name, path] of Object.entries(others)) families.set(name, faces[paths.indexOf(path)].family);
  const all = [USUAL, ...faces.map(({ family }) => family)];
  behind = [...all, "sans-serif"].join();
  await Promise.all([document.fonts.load(`1em ${USUAL}`), ...faces.map((face) => face.load())]).catch(() =>
    Promise.reject(new Error("the font did not load")),
  );
  widths.clear();
}

/** @param {string} name "" for the usual one */
export function familiesOf(name) {
  return `${families.get(name) ?? USUAL}, ${behind}`;
}

/**
 * @param {string} text
 * @param {string} name of its font
 */
export function widthInEms(text, name) {
  const key = `${name}\n${text}`;
  let width = widths.get(key);
  if (width === undefined) {
    if (widths.size > WIDTHS_KEPT) widths.clear();
    setFont(ruler, MEASURING_SIZE, familiesOf(name));
    width = ruler.measureText(text).width / MEASURING_SIZE;
    widths.set(key, width);
  }
  return width;
}

/**
 * @param {Context2D} context
 * @param {Line} line
 * @param {number} left
 * @param {number} baseline
 * @param {number} stretch multiplies its size
 */
export function writeLine(context, line, left, baseline, stretch) {
  const widest = line.width * stretch + 1; // pygbag's page measured it with pygame
  setFont(context, line.size * stretch, line.font);
  if (line.outline > 0) {
    context.lineJoin = "round";
    context.lineWidth = 2 * line.outline * stretch;
    context.strokeStyle = line.outline_colour;
    context.strokeText(line.text, left, baseline, widest);
  }
  context.fillStyle = line.colour;
  context.fillText(line.text, left, baseline, widest);
}

/**
 * @param {Context2D} context
 * @param {number} size
 * @param {string} font from `familiesOf`
 */
function setFont(context, size, font) {
  context.font = `${size}px ${font}`;
  context.textRendering = "geometricPrecision"; // widths in proportion to the size, as `measure` assumes
}
