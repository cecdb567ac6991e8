/** The installed Go's wasm_exec.js, which the build puts under this name. */
declare module "go-wasm-exec";

declare class Go {
  argv: string[];
  env: Record<string, string>;
  _scheduledTimeouts: Map<number, number>;
  exit: (code: number) => void;
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** The stand-in for a file system that wasm_exec.js installs. */
declare const fs: { writeSync(descriptor: number, bytes: Uint8Array): number };
