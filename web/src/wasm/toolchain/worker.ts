// Runs Go's compiler and linker, and the editor's own programs, over one set of files in memory.
// They read a visitor's code, but never run it.
import "go-wasm-exec";
import { messageOf } from "../../errors";
import { unpack } from "../unpack/unpack";
import { MemoryFS } from "../worker/memory-fs";
import { Transcript } from "../worker/transcript";
import { Helpers } from "./helpers";
import type { Done, PackedFile, Task } from "./messages";

const KEPT_CHARACTERS = 16_000_000;
/** Each run is short and starts afresh, so collecting would only cost time. */
const ENVIRONMENT = { GOGC: "off", GOMEMLIMIT: "768MiB", GOAMD64: "v1", GOARM64: "v8.0" };

const files = new MemoryFS();
const modules = new Map<string, WebAssembly.Module>();
const helpers = new Helpers(files, modules);
const answerers = new Map<string, (question: string) => Promise<Done>>();

/** Resolves once the program has exited. */
async function start(argv: string[], env: Record<string, string>): Promise<Done> {
  const module = modules.get(argv[0] ?? "");
  if (!module) throw new Error(`${argv[0]} is not loaded`);
  const transcript = new Transcript(KEPT_CHARACTERS);
  files.install({ write: (_, bytes) => void transcript.add(bytes) });
  const go = new Go();
  let failed = false;
  go.argv = argv;
  go.env = env;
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

async function run(call: NonNullable<Task["run"]>, aside: Task["aside"]): Promise<Done> {
  const { argv, target, log } = call;
  const system = { GOOS: target === "wasm" ? "js" : "linux", GOARCH: target };
  const done = await (aside ? helpers.run(call, aside) : start(argv, { ...ENVIRONMENT, ...system }));
  if (log === undefined) return done;
  files.put(log, new TextEncoder().encode(done.output));
  return { ...done, output: "" };
}

/** The other half is wasm/port. */
function startAnswerer(program: string): Promise<(question: string) => Promise<Done>> {
  return new Promise((resolve, reject) => {
    let settle = (_: Done): void => {};
    const benchpadHost = {
      listen: (receive: (text: string) => void) =>
        resolve(
          (question) =>
            new Promise((answered) => {
              settle = answered;
              receive(question);
            }),
        ),
      send: (output: string) => settle({ output, failed: false }),
    };
    Object.assign(globalThis, { benchpadHost });
    start([program], {}).then(({ output }) => {
      answerers.delete(program);
      settle({
        output: `The source could not be read: ${output.split("\n")[0] || "it crashed"}`,
        failed: true,
      });
    }, reject);
  });
}

async function ask({ program, text }: NonNullable<Task["ask"]>): Promise<Done> {
  const answer = answerers.get(program) ?? (await startAnswerer(program));
  answerers.set(program, answer);
  return answer(text);
}

async function load({ packed, hasPrograms, places }: PackedFile): Promise<void> {
  const content = await unpack(packed);
  for (const { path, from, to } of places) {
    if (hasPrograms) modules.set(path, await WebAssembly.compile(content.subarray(from, to)));
    else files.put(path, content.subarray(from, to));
  }
}

async function perform(task: Task): Promise<Done> {
  if (task.dismiss) helpers.dismiss();
  for (const [name, module] of task.modules ?? []) modules.set(name, module);
  if (task.load) await load(task.load);
  for (const [path, content] of Object.entries(task.files ?? {})) files.put(path, content);
  for (const path of task.remove ?? []) files.remove(path);
  const done = (await ((task.run && run(task.run, task.aside)) ?? (task.ask && ask(task.ask)))) ?? {
    output: "",
    failed: false,
  };
  return { ...done, copied: task.copy === undefined ? undefined : files.copy(task.copy) };
}

addEventListener("message", async ({ data, ports: [port] }: MessageEvent<Task>) => {
  const done = await perform(data).catch(
    (error): Done => ({ output: `The compiler could not finish: ${messageOf(error)}`, failed: true }),
  );
  port?.postMessage(done, { transfer: done.copied ? [done.copied.buffer] : [] });
});
