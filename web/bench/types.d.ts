/** What game/tools/bench/work.py writes. Lengths are device pixels, and times are ticks. */
interface WorkData {
  width: number;
  height: number;
  /** The SVG of each piece of art that the drawings use. */
  art: Record<string, string>;
  images: { width: number; height: number; drawing: Drawing }[];
  /** Far to near. */
  things: Thing[];
  field?: { colour: number; period: [number, number]; centre: [number, number]; cameras: [number, number][] };
}

/** A picture, or a box of one colour. */
interface Thing {
  image: number | null;
  colour: number; // of a box
  x: number;
  y: number;
  width: number;
  height: number;
  /** In the field, its share of the camera's movement. In a strip, its pixels a tick. */
  speed: number;
  /** The length of its strip, or 0 if it is not in one. */
  period: number;
}

type Work = import("./work.js").Work;
type Contender = (canvas: HTMLCanvasElement, work: Work, webgl: boolean) => Promise<void>;

interface Frames {
  /** From each frame to the next. */
  frame_ms: number[];
  python_ms: number[];
  /** The canvas's size at the end, such as "1280x720". */
  pixels: string;
}

interface Window {
  probe: {
    /** The ticks that have been played since the first frame. */
    readonly tick: number;
    /** A contender calls this once it has drawn. */
    frameDone(pythonMs?: number): void;
    /** When the first frame was drawn, and the paths that had been asked for by then. */
    ready(): Promise<{ ms: number; paths: string[] }>;
    play(ms: number): Promise<Frames>;
    /** Run this many frames of exactly four ticks each. */
    advance(frames: number): void;
    /** Drop a recording on Skyslice's page, watch it, and skip to a tick. */
    watch(text: string, tick: number): Promise<void>;
  };
}
