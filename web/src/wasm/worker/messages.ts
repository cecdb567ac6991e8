/** The page's first message to a worker. All later ones are text for the Go program. */
export interface Boot {
  role: "engine" | "runner" | "formats";
  wasm: ArrayBuffer;
}

/** A worker's last message. All earlier ones are text from the Go program. */
export interface Ending {
  output: string;
  ending: string;
}
