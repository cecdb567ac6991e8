import type { JSX } from "preact";
import type { Run } from "../go-types.gen";
import { countRounds } from "../results/variants";
import { type Activity, isBusy } from "./bench";

interface RunBarProps {
  activity: Activity;
  result?: Run;
  /** Why Run is unavailable, if it is. */
  obstacle?: string;
  onStop(): void;
}

/** Run submits the form around it. The buttons are never `disabled`, which would drop the keyboard's focus. */
export function RunBar({ activity, result, obstacle, onStop }: RunBarProps): JSX.Element {
  const busy = isBusy(activity);
  return (
    <div class="run-bar">
      <button type="submit" class="primary" aria-disabled={busy || obstacle !== undefined}>
        Run
      </button>
      <button type="button" aria-disabled={!busy} onClick={onStop}>
        Stop
      </button>
      <div class="run-status">
        <p>
          <span role="status">{(!busy && obstacle) || statusOf(activity, result)}</span>
          <span class="muted">{detailOf(activity)}</span>
        </p>
        {busy && <progress aria-label="Progress" value={doneOf(activity)} />}
      </div>
    </div>
  );
}

function statusOf(activity: Activity, result?: Run): string {
  switch (activity.state) {
    case "downloading":
      return "Downloading";
    case "running": {
      const phase = activity.progress?.phase ?? "starting";
      return phase.charAt(0).toUpperCase() + phase.slice(1);
    }
    case "stopped":
      return "Stopped before the first round.";
    case "failed":
      return "Failed.";
    case "idle": {
      if (!result) return "Runs here, as WebAssembly.";
      const seconds = ((result.elapsedNs ?? 0) / 1e9).toFixed(1);
      const rounds = countRounds(result);
      const summary = `${rounds} ${rounds === 1 ? "round" : "rounds"} in ${seconds} s.`;
      return result.partial ? `Stopped after ${summary}` : `Finished: ${summary}`;
    }
  }
}

/** Kept out of the status, so that a screen reader is not told of every round. */
function detailOf(activity: Activity): string {
  if (activity.state !== "running" || !activity.progress) return "";
  const { run, leftNs } = activity.progress;
  const rounds = countRounds(run);
  return [rounds && ` · round ${rounds}`, leftNs && ` · about ${Math.ceil(leftNs / 1e9)} s left`]
    .filter(Boolean)
    .join("");
}

function doneOf(activity: Activity): number {
  if (activity.state === "downloading") return activity.done;
  return activity.state === "running" ? (activity.progress?.done ?? 0) : 0;
}
