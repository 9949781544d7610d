/** An event or a request of skykit/engine, as JSON: its fields, and its class's name under `type`. */
type Message = { type: string; [field: string]: unknown };
type Emit = (event: Message) => void;

interface Picture {
  image: string;
  x: number;
  y: number;
  width: number;
  height: number;
  anchor_x: number;
  anchor_y: number;
  rotated?: boolean;
  colour_key?: number | null;
}

/** In whole device pixels. `right` and `bottom` are just outside it. */
interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** The arguments of `setTransform`. */
type Transform = [number, number, number, number, number, number];

/** A line of text, in the pixels of the game's canvas. Its font is a list of CSS families. */
interface Line {
  text: string;
  font: string;
  size: number;
  left: number;
  baseline: number;
  width: number;
  colour: string;
  alpha: number;
  outline: number;
  outline_colour: string;
}

/** The arguments of `DrawList.picture`. */
interface Pose {
  x: number;
  y: number;
  scaleX: number;
  scaleY: number;
  angle: number;
  alpha: number;
  wash: number;
  washAmount: number;
}

interface Drawing {
  numbers: ArrayLike<number>;
  tables: Float64Array;
  texts: string[];
  pictures: Picture[];
}

interface RegisterImage {
  name: string;
  data: string | null;
  tint: number;
  colour_key: number | null;
}

interface ComposeImage {
  name: string;
  width: number;
  height: number;
  /** Its tables are in base64. */
  drawing: Omit<Drawing, "tables"> & { tables: string };
}

/** What the build wrote into the canvas page. Paths are relative to it. */
interface Site {
  /** Pyodide's folder, and its two scripts: the loader, and the one that runs the WebAssembly. */
  runtime: string;
  scripts: [string, string];
  /** Packs of the standard library, of Skykit, and of the project's code and assets. */
  stdlib: string;
  kit: string;
  game: string;
  /** The packs of modules that the first frame does not need, by name. */
  later: Record<string, string>;
  laterScenes: string[];
  /** The snapshot may hold the project's modules. */
  cacheImports: boolean;
  release: string;
  /** Defaults for those of the address. */
  parameters: Record<string, string>;
  /** The folder of the project's wheels, and what Pyodide needs in order to install them. */
  packages: string;
  lockFile: import("pyodide").Lockfile;
  /** The path of each font but the usual one, by name. */
  fonts: Record<string, string>;
  pixelArt: boolean;
  /** Under `skykit web`: marks of the project's files, and of all that only a reload can change. */
  version: string;
  shell: string;
  /** The service worker, unless the site is served for development. */
  worker: string | null;
  /** The bytes of each download that must end before play. */
  sizes: Record<string, number>;
  /** The path of each sound, by name. */
  sounds: Record<string, string>;
  /** Where each sound lies within its file, in seconds. */
  loops: Record<string, { start: number; end: number }>;
}

type Context2D = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

interface Window {
  skykit: { state(): object | null; replay(text: string): object };
  /** Defaults for the address's parameters, which a test or an app that wraps the page may set. */
  skykitParameters?: Record<string, string>;
  skykitPage: import("./page.js").Page;
  /** pygbag's page only: the address as it was before the query and fragment were taken away. */
  skykitAddress: string;
  /** pygbag's runtime. */
  Module?: { SDL2?: { audioContext?: AudioContext; audio?: { scriptProcessorNode?: ScriptProcessorNode } } };
}
