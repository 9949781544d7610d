/** What game/tools/bench/field.py writes, with its atlas. Lengths are device pixels. */
interface Field {
  width: number;
  height: number;
  colour: number;
  atlas: HTMLImageElement;
  /** The side of a picture, and the left edge of each in the atlas. */
  side: number;
  frames: number[];
  /** Far to near. */
  dots: [frame: number, x: number, y: number, parallax: number][];
  period: [number, number];
  centre: [number, number];
  /** One for each tick. */
  cameras: [number, number][];
}

type Contender = (canvas: HTMLCanvasElement, field: Field, webgl: boolean) => Promise<void>;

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
    /** One that `isStepped` gets one tick a frame, however long that takes. */
    play(ms: number, isStepped?: boolean): Promise<Frames>;
    /** Run this many frames of exactly four ticks each. */
    advance(frames: number): void;
    /** Drop a recording on Skyslice's page, watch it, and skip to a tick. */
    watch(text: string, tick: number): Promise<void>;
  };
}
