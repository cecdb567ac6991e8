export type Bytes = Uint8Array<ArrayBuffer>;

/** A packed file, and the archives in it. Without `to`, one is the whole of it. */
export interface PackedArchives {
  packed: Bytes;
  places: { path: string; from?: number; to?: number }[];
}

/** From the page to the tools' worker, which does these in order. What it is given is kept for later tasks. */
export interface Task {
  /** Packed programs, by name. */
  programs?: Record<string, Bytes>;
  archives?: PackedArchives[];
  files?: Record<string, Bytes>;
  remove?: string[];
  /** A program's name and its arguments, the target's GOARCH, and a file for what it prints. */
  run?: { argv: string[]; target: string; log?: string };
  /** A question for a program that stays running. */
  ask?: { program: string; text: string };
  /** A file to hand back. */
  copy?: string;
}

export interface Done {
  /** The answer, or what was printed if there is no log. */
  output: string;
  failed: boolean;
  copied?: Bytes;
}
