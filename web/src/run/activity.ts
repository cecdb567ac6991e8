import type { Findings, Progress } from "../go-types.gen";
import type { Shown } from "../model/shown";

export type Activity =
  | { state: "idle" }
  | { state: "downloading"; done: number; bytes?: number }
  | { state: "preparing"; step: string; question?: { text: string; answer(agrees: boolean): void } }
  | { state: "running"; progress?: Progress }
  /** Stopped with nothing to show for it. */
  | { state: "stopped" }
  | { state: "failed"; message: string; canRetry: boolean; retry?(): void };

/** What a bench is doing, what it has to draw, and its last result. */
export interface RunState {
  activity: Activity;
  shown?: Shown;
  result?: Findings;
}

export type Report = (activity: Activity) => void;

export function isBusy({ state }: Activity): boolean {
  return state === "downloading" || state === "preparing" || state === "running";
}

/** The second frame begins only once the first has been painted. */
export function painted(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(() => resolve())));
}
