// Runs a demo: a scenario, a program that was exported, or source that the reader's browser compiles.

import { borrowWorkspace, type Workspace } from "../../editing/workspace";
import { askFormats } from "../../formats/formats";
import type { ExportedProgram, Job, ResultDocument } from "../../go-types.gen";
import { chartModule } from "../../results/chart/load";
import { Bench, type Built, type Report } from "../../run/bench";
import { memoryLimitOf } from "../../settings/options";
import { limitMemory } from "../../wasm/sandbox/memory-limit";
import { downloadPacked } from "../../wasm/unpack/load";
import { isFramed, listen, paintedIfInSight, tellAll } from "./host";
import type { Setup } from "./setup";
import { Turns } from "./turns";

const turns = new Turns(tellAll);
listen((message) => message.benchpad === "turn" && turns.hear(message));
addEventListener("pagehide", () => turns.release());
turns.greet();

async function awaitTurn(stop: AbortSignal, report?: Report): Promise<void> {
  report?.({ state: "preparing", step: "Starting" });
  if (isFramed)
    await turns.take(stop, () =>
      report?.({ state: "preparing", step: "Waiting for another demo to finish" }),
    );
}

export class Stage {
  readonly bench: Bench;
  /** Set if the code has to be compiled here. */
  readonly workspace?: Workspace;
  private readonly downloaded = new Map<ExportedProgram, Uint8Array>();
  private job?: Job;

  constructor(private readonly setup: Setup) {
    const { scenario, source, program } = setup;
    // Only a sweep needs the chart, and code does not say beforehand whether it is one.
    const loadChart = async (): Promise<void> => (this.job?.sweep || source ? chartModule.load() : undefined);
    this.bench = new Bench(source ? "" : scenario?.id, {
      isDemo: true,
      awaitTurn,
      loadChart,
      painted: paintedIfInSight,
    });
    if (source?.files && !program) this.workspace = borrowWorkspace(scenario, source, this.bench);
  }

  run(job: Job): Promise<void> {
    const { program, before } = this.setup;
    this.job = job;
    if (program) return this.runExported(program, job);
    return this.workspace ? this.workspace.runOnce(job, before?.files) : this.bench.run(job);
  }

  /** Makes a link to the reader's result. That takes the machine for a moment, so it waits its turn too. */
  async share(measured: ResultDocument, stop: AbortSignal): Promise<string> {
    const goVersion = this.setup.program?.goVersion;
    // The engine knows only the Go that built the site.
    const runs = measured.runs.map((run) => ({
      ...run,
      machine: { ...run.machine, ...(goVersion && { goVersion }) },
    }));
    await awaitTurn(stop);
    const { link, summaries, error } = await askFormats(
      { results: [{ ...measured, runs }], site: this.setup.site },
      stop,
    );
    const shortest = summaries ?? link;
    if (!shortest) throw new Error(error);
    return shortest;
  }

  private runExported(program: ExportedProgram, job: Job): Promise<void> {
    const { source, bench, before } = program;
    const build = async (each: ExportedProgram, stop: AbortSignal, report: Report): Promise<Built> => {
      const wasm =
        this.downloaded.get(each) ??
        (await downloadPacked(each.wasm, "the benchmark", stop, (done) =>
          report({ state: "downloading", done }),
        ));
      this.downloaded.set(each, wasm);
      return { ...each, wasm: limitMemory(wasm, memoryLimitOf(job)) };
    };
    return this.bench.run(
      { ...job, bench },
      {
        code: source.scenario ? "scenario" : "benchmarks",
        // A link leads back to this folder, which has the code.
        text: { scenario: source.scenario, digest: source.digest },
        before: before && { digest: before.source.digest },
        build: async (stop, report) => [
          await build(program, stop, report),
          ...(before ? [await build(before, stop, report)] : []),
        ],
      },
    );
  }
}
