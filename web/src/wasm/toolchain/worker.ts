// Runs Go's compiler and linker over files in memory. They read a visitor's code, but never run it.
import "go-wasm-exec";
import { messageOf } from "../../errors";
import { unpack } from "../unpack/unpack";
import { MemoryFS } from "../worker/memory-fs";
import { Transcript } from "../worker/transcript";
import type { Done, Task } from "./messages";

const KEPT_CHARACTERS = 4_000_000;
/** Each run is short and starts afresh, so collecting would only cost time. */
const ENVIRONMENT = { GOOS: "js", GOARCH: "wasm", GOGC: "off", GOMEMLIMIT: "768MiB" };

const files = new MemoryFS();
const modules = new Map<string, WebAssembly.Module>();

async function run(argv: string[]): Promise<Done> {
  const module = modules.get(argv[0] ?? "");
  if (!module) throw new Error(`${argv[0]} is not loaded`);
  const transcript = new Transcript(KEPT_CHARACTERS);
  files.install({ write: (_, bytes) => void transcript.add(bytes) });
  const go = new Go();
  let failed = false;
  go.argv = argv;
  go.env = ENVIRONMENT;
  go.exit = (code) => {
    failed = code !== 0;
  };
  try {
    await go.run(await WebAssembly.instantiate(module, go.importObject));
  } finally {
    // A timer that is left would throw, and keep the program's memory alive until then.
    for (const timer of go._scheduledTimeouts.values()) clearTimeout(timer);
  }
  return { output: String(transcript), failed };
}

async function perform({ programs = {}, archives = {}, texts = {}, run: argv, take }: Task): Promise<Done> {
  const compiling = Object.entries(programs).map(async ([name, part]) =>
    modules.set(name, await WebAssembly.compile(await unpack(part))),
  );
  for (const [path, part] of Object.entries(archives)) files.put(path, await unpack(part));
  await Promise.all(compiling);
  for (const [path, text] of Object.entries(texts)) files.put(path, new TextEncoder().encode(text));
  const done = argv ? await run(argv) : { output: "", failed: false };
  return { ...done, taken: take === undefined ? undefined : files.take(take) };
}

addEventListener("message", async ({ data }: MessageEvent<Task>) => {
  const done = await perform(data).catch(
    (error): Done => ({ output: `The compiler could not finish: ${messageOf(error)}`, failed: true }),
  );
  postMessage(done, { transfer: done.taken ? [done.taken.buffer] : [] });
});
