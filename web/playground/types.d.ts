type Bytes = Uint8Array<ArrayBuffer>;
/** A project's files, by path. */
type Files = Map<string, Bytes>;

/** What skykit/tools/playground/build.py writes into the editor's page. Paths are relative to it. */
interface Playground {
  /** As for the canvas page, but with no project. */
  site: Site;
  /** The sandboxed page, the page of an exported game, their script, and all else that a game needs. */
  frame: string;
  standalone: string;
  script: string;
  runtime: string[];
  /** For each package that a project can import: those to install, and their files. */
  packages: Record<string, { names: string[]; files: string[] }>;
  examples: { name: string; about: string; path: string; picture: string }[];
  /** The files that `skykit new` adds to an example, as a zip. */
  template: string;
  api: string;
}

/** A name in the reference. */
interface ApiEntry {
  name: string;
  /** The class that it is a member of, or "". */
  owner: string;
  signature: string;
  about: string;
}

/** What the player starts from. */
interface Boot {
  site: Site;
  files: Map<string, Blob>;
  /** In the frame: the project as a plain zip, its saves, whether it is being edited, and the way back. */
  project?: Bytes;
  saves?: Record<string, string>;
  isEdited?: boolean;
  runsTests?: boolean;
  port?: MessagePort;
}

type Command =
  { type: "edit"; project: Bytes } | { type: "seek"; tick: number } | { type: "play" | "pause" | "restart" };

interface Problem {
  text: string;
  file: string;
  line: number;
}

interface Window {
  skykitBoot: Boot;
}
