import { assets, download } from "../assets";

/** What a worker needs to run Go. */
export interface Program {
  wasm: Uint8Array<ArrayBuffer>;
  /** The address of the worker's script, held in memory so that no run depends on the network. */
  script: string;
}

let loaded: Program | undefined;

export async function loadProgram(
  signal: AbortSignal,
  onProgress?: (done: number) => void,
): Promise<Program> {
  if (loaded) return loaded;
  const [wasm, script] = await Promise.all([
    download(assets.wasm, "the WebAssembly program", signal, onProgress),
    download(assets.worker, "the worker script", signal),
  ]);
  loaded ??= { wasm, script: URL.createObjectURL(new Blob([script], { type: "text/javascript" })) };
  return loaded;
}
