// The project's fonts. Each has the others behind it, and then the system's, for letters that it lacks.

const USUAL = "Game"; // the page's style loads this one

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
}

/**
 * @param {Context2D} context
 * @param {number} size
 * @param {string} name "" for the usual one
 */
export function setFont(context, size, name) {
  context.font = `${size}px ${families.get(name) ?? USUAL}, ${behind}`;
  context.textRendering = "geometricPrecision"; // widths in proportion to the size, as `measure` assumes
}
