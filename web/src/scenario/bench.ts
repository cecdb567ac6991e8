import { batch, computed, signal } from "@preact/signals";
import { DownloadError } from "../assets";
import { loadChart } from "../chart/load";
import { measure, rebase } from "../engine/engine";
import { loadProgram } from "../engine/program";
import { messageOf } from "../errors";
import type { Findings, Job, Outcome, Progress, Run } from "../go-types.gen";
import { isMeasured, type Shown } from "../results/shown";
import { hasSamples } from "../results/variants";
import { DetailsLoader } from "./details";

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
  readonly result = signal<Findings | undefined>(undefined);
  readonly loader: DetailsLoader;
  private readonly progress = computed(() => {
    const activity = this.activity.value;
    return activity.state === "running" ? activity.progress : undefined;
  });
  readonly shown = computed((): Shown | undefined => {
    if (this.progress.value) {
      const { earlier, run, warmUpNs } = this.progress.value;
      return { origin: "live", document: { ...earlier, runs: [...earlier.runs, run] }, warmUpNs };
    }
    if (this.result.value) return { origin: "visitor", ...this.result.value };
    const recorded = this.loader.details.value?.recorded;
    return recorded && { origin: "recorded", ...recorded };
  });
  private stopper?: AbortController;
  private rebases = 0;

  constructor(scenario: string) {
    this.loader = new DetailsLoader(scenario);
  }

  async run(job: Job): Promise<void> {
    if (this.stopper) return;
    this.stopper = new AbortController();
    const stop = this.stopper.signal;
    try {
      const { findings, error } = await this.measure(job, stop);
      const isEmpty = !findings?.document.runs.some((run) => !run.partial || isMeasured(run));
      batch(() => {
        if (!isEmpty) this.result.value = findings;
        this.activity.value = error ? failure(error) : { state: isEmpty ? "stopped" : "idle" };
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
    const result = this.result.value;
    if (!result || result.document.runs.every((run) => hasBaseline(run, wanted))) return;
    try {
      const command = { document: result.document, baseline: wanted ?? "", recorded: this.recorded() };
      const { findings, error } = await rebase(await loadProgram(new AbortController().signal), command);
      if (!findings) throw new Error(error);
      if (ticket === this.rebases && this.result.value === result) this.result.value = findings;
    } catch (error) {
      if (!this.stopper) this.activity.value = failure(error);
    }
  }

  private recorded(): Run[] | undefined {
    return this.loader.details.value?.recorded?.document.runs;
  }

  private async measure(job: Job, stop: AbortSignal): Promise<Outcome> {
    let shown = -1;
    const showDownload = (done: number): void => {
      if (stop.aborted || done < shown + DOWNLOAD_STEP) return;
      shown = done;
      this.activity.value = { state: "downloading", done };
    };
    showDownload(0);
    // The rest is loaded now so that parsing it cannot disturb a batch. It cannot be cancelled, only not waited for.
    const stopped = new Promise((resolve) => stop.addEventListener("abort", resolve));
    const rest = Promise.race([Promise.all([loadChart(), this.loader.load()]), stopped]);
    const [program] = await Promise.all([loadProgram(stop, showDownload), rest]);
    this.activity.value = { state: "running" };
    return measure(program, { job, recorded: this.recorded() }, stop, (progress) => {
      this.activity.value = { state: "running", progress };
      return painted();
    });
  }
}

function hasBaseline({ variants, baseline }: Run, wanted: string | undefined): boolean {
  const measured = variants.filter(hasSamples).map(({ id }) => id);
  return baseline === (measured.find((id) => id === wanted) ?? measured[0] ?? baseline);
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
  const bench = benches.get(scenario) ?? new Bench(scenario);
  benches.set(scenario, bench);
  return bench;
}

export function isBusy({ state }: Activity): boolean {
  return state === "downloading" || state === "running";
}
