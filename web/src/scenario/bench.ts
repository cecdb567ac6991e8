import { batch, signal } from "@preact/signals";
import { DownloadError } from "../assets";
import { loadChart } from "../chart/load";
import { measure, rebase } from "../engine/engine";
import { loadProgram } from "../engine/program";
import { messageOf } from "../errors";
import type { Job, Progress, Run } from "../go-types.gen";
import { hasSamples } from "../results/variants";

export type Activity =
  | { state: "idle" }
  | { state: "downloading"; done: number }
  | { state: "running"; progress?: Progress }
  /** Stopped with nothing to show for it. */
  | { state: "stopped" }
  | { state: "failed"; message: string; canRetry: boolean };

/** A download comes in hundreds of parts, and most are not worth drawing. */
const DOWNLOAD_STEP = 0.02;

/** The runs of one scenario. A run that yields nothing leaves the last result in place. */
export class Bench {
  readonly activity = signal<Activity>({ state: "idle" });
  readonly result = signal<Run | undefined>(undefined);
  private stopper?: AbortController;
  private rebases = 0;

  async run(job: Job): Promise<void> {
    if (this.stopper) return;
    this.stopper = new AbortController();
    const stop = this.stopper.signal;
    try {
      const run = await this.measure(job, stop);
      const isEmpty = run.partial && !run.variants.some(hasSamples);
      batch(() => {
        if (!isEmpty) this.result.value = run;
        this.activity.value = { state: isEmpty ? "stopped" : "idle" };
      });
    } catch (error) {
      this.activity.value = stop.aborted ? { state: "stopped" } : failure(error);
    } finally {
      // This also ends a download that was left running when its sibling failed.
      this.stop();
      this.stopper = undefined;
    }
  }

  stop(): void {
    this.stopper?.abort();
  }

  /** Shows the result against another baseline, or its first variant, without measuring again. */
  async chooseBaseline(wanted: string | undefined): Promise<void> {
    const ticket = ++this.rebases;
    const run = this.result.value;
    const measured = run?.variants.filter(hasSamples).map(({ id }) => id) ?? [];
    const baseline = measured.find((id) => id === wanted) ?? measured[0];
    if (!run || !baseline || baseline === run.baseline) return;
    try {
      const rebased = await rebase(await loadProgram(new AbortController().signal), run, baseline);
      if (ticket === this.rebases && this.result.value === run) this.result.value = rebased;
    } catch (error) {
      if (!this.stopper) this.activity.value = failure(error);
    }
  }

  private async measure(job: Job, stop: AbortSignal): Promise<Run> {
    let shown = -1;
    const showDownload = (done: number): void => {
      if (stop.aborted || done < shown + DOWNLOAD_STEP) return;
      shown = done;
      this.activity.value = { state: "downloading", done };
    };
    showDownload(0);
    // The chart is loaded now so that parsing it cannot disturb a batch.
    const [program] = await Promise.all([loadProgram(stop, showDownload), loadChart(stop)]);
    this.activity.value = { state: "running" };
    return measure(program, job, stop, (progress) => {
      this.activity.value = { state: "running", progress };
      return painted();
    });
  }
}

function failure(error: unknown): Activity {
  return { state: "failed", message: messageOf(error), canRetry: error instanceof DownloadError };
}

/** The second frame begins only once the first has been painted. */
function painted(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(() => resolve())));
}

const benches = new Map<string, Bench>();

/** A scenario keeps its result while the reader looks at another page. */
export function benchOf(scenario: string): Bench {
  const bench = benches.get(scenario) ?? new Bench();
  benches.set(scenario, bench);
  return bench;
}

export function isBusy({ state }: Activity): boolean {
  return state === "downloading" || state === "running";
}
