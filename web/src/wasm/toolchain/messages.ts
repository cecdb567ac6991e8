/** From the page to the tools' worker, which does these in order. */
export interface Task {
  /** Packed programs by name, and packed files by path. Both are kept for later tasks. */
  programs?: Record<string, Uint8Array<ArrayBuffer>>;
  archives?: Record<string, Uint8Array<ArrayBuffer>>;
  texts?: Record<string, string>;
  /** A program's name, and its arguments. */
  run?: string[];
  /** A file to hand back. */
  take?: string;
}

export interface Done {
  output: string;
  failed: boolean;
  taken?: Uint8Array<ArrayBuffer>;
}
