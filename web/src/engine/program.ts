import { assets, download } from "../assets";

/** What a worker needs to run Go. */
export interface Program {
  wasm: Uint8Array<ArrayBuffer>;
  /** The address of the worker's script, held in memory so that no run depends on the network. */
  script: string;
}

let script: string | undefined;
let wasm: Program["wasm"] | undefined;

export async function loadWorkerScript(signal: AbortSignal): Promise<string> {
  script ??= URL.createObjectURL(
    new Blob([await download(assets.worker, "the worker script", signal)], { type: "text/javascript" }),
  );
  return script;
}

export async function loadProgram(
  signal: AbortSignal,
  onProgress?: (done: number) => void,
): Promise<Program> {
  const [bytes, address] = await Promise.all([
    wasm ?? download(assets.wasm, "the WebAssembly program", signal, onProgress),
    loadWorkerScript(signal),
  ]);
  wasm = bytes;
  return { wasm, script: address };
}
