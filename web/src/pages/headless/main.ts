// Runs one job for `benchpad run --browser`. The other half is internal/host/headless.

import { messageOf } from "../../errors";
import type { EngineEvent } from "../../go-types.gen";
import { measure } from "../../wasm/engine/engine";
import { loadProgram } from "../../wasm/engine/program";
import { type Executable, Sandbox } from "../../wasm/sandbox/sandbox";

const driver = `./${encodeURIComponent(location.hash.slice(1))}`;
const stop = new AbortController();

async function post(event: EngineEvent): Promise<void> {
  await fetch(`${driver}/event`, { method: "POST", body: JSON.stringify(event) });
}

async function awaitStop(): Promise<void> {
  for (let stopping = false; !stopping; ) {
    stopping = await (await fetch(`${driver}/stopping`, { method: "POST" })).json();
  }
}

/** A scenario has no programs, and needs no sandbox. */
async function openSandbox(programs: Omit<Executable, "wasm">[] | null): Promise<Sandbox | undefined> {
  const download = async (program: Omit<Executable, "wasm">, at: number): Promise<Executable> => ({
    ...program,
    wasm: new Uint8Array(await (await fetch(`${driver}/program/${at}`)).arrayBuffer()),
  });
  return programs ? Sandbox.open(await Promise.all(programs.map(download)), stop.signal) : undefined;
}

async function run(): Promise<void> {
  // The job comes once it has been built.
  const loading = loadProgram(stop.signal);
  const { job, programs } = await (await fetch(`${driver}/job`)).json();
  const halt = (): void => stop.abort();
  awaitStop().then(halt, halt);
  const [program, sandbox] = await Promise.all([loading, openSandbox(programs)]);
  await post({
    outcome: await measure(
      program,
      { job },
      stop.signal,
      (progress) => post({ progress }),
      sandbox?.startRunner,
    ),
  });
}

if (location.hash) run().catch((error) => post({ outcome: { error: messageOf(error) } }));
