import type { JSX } from "preact";
import type { ResultDocument } from "../go-types.gen";
import { isMeasured } from "../model/shown";
import { countRounds } from "../model/variants";
import { type Activity, isBusy } from "./activity";
import { formatDuration } from "./estimate";

interface RunBarProps {
  label?: string;
  activity: Activity;
  /** The result of these very settings, if there is one. */
  result?: ResultDocument;
  /** What a run should take. */
  expected?: string;
  /** Why Run is unavailable, if it is. */
  obstacle?: string;
  onNative?(): void;
  onStop(): void;
  /** Extends the result. */
  onMore?(): void;
  onProfile?(): void;
}

/** Run submits the form around it. The buttons are never `disabled`, which would drop the keyboard's focus. */
export function RunBar({
  label = "Run",
  activity,
  result,
  expected,
  obstacle,
  onNative,
  onStop,
  onMore,
  onProfile,
}: RunBarProps): JSX.Element {
  const busy = isBusy(activity);
  return (
    <div class="run-bar">
      <button type="submit" class="primary" aria-disabled={busy || obstacle !== undefined}>
        {label}
      </button>
      {onNative && (
        <button type="button" aria-disabled={busy} onClick={onNative}>
          Run natively
        </button>
      )}
      <button type="button" aria-disabled={!busy} onClick={onStop}>
        Stop
      </button>
      {result && onMore && (
        <button type="button" aria-disabled={busy} onClick={onMore}>
          Measure more
        </button>
      )}
      {result && onProfile && (
        <button type="button" aria-disabled={busy} onClick={onProfile}>
          Profile
        </button>
      )}
      <div class="run-status">
        <p>
          <span role="status">{(!busy && obstacle) || statusOf(activity, result)}</span>
          <span class="muted">
            {busy
              ? detailOf(activity)
              : activity.state === "idle" && !obstacle && !result && expected && ` It takes ${expected}.`}
          </span>
        </p>
        {busy && <progress aria-label="Progress" value={doneOf(activity)} />}
      </div>
    </div>
  );
}

function statusOf(activity: Activity, result?: ResultDocument): string {
  switch (activity.state) {
    case "downloading":
      return "Downloading";
    case "preparing":
      return activity.step;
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
      const { runs, sweep } = result;
      const rows = runs.flatMap(({ variants }) => variants);
      if (!runs.some(isMeasured) && rows.some(({ error }) => error))
        return "Failed: no benchmark could be measured.";
      const seconds = runs.reduce((sum, { elapsedNs = 0 }) => sum + elapsedNs / 1e9, 0).toFixed(1);
      const rounds = runs.reduce((sum, run) => sum + countRounds(run), 0);
      const points = sweep ? ` at ${plural(runs.filter(isMeasured).length, "point")}` : "";
      const summary = `${plural(rounds, "round")}${points} in ${seconds} s.`;
      return runs.some(({ partial }) => partial) ? `Stopped after ${summary}` : `Finished: ${summary}`;
    }
  }
}

/** Kept out of the status, so that a screen reader is not told of every round. */
function detailOf(activity: Activity): string {
  if (activity.state === "downloading" && activity.bytes) return ` · ${(activity.bytes / 1e6).toFixed(1)} MB`;
  if (activity.state !== "running" || !activity.progress) return "";
  const { run, earlier, leftNs } = activity.progress;
  const rounds = countRounds(run);
  const parts = [
    earlier.sweep && `point ${earlier.runs.length + 1} of ${earlier.sweep.values.length}`,
    rounds && `round ${rounds}`,
    leftNs && `about ${formatDuration(leftNs / 1e9)} left`,
  ];
  return parts.map((part) => (part ? ` · ${part}` : "")).join("");
}

function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

function doneOf(activity: Activity): number {
  if (activity.state === "downloading") return activity.done;
  return activity.state === "running" ? (activity.progress?.done ?? 0) : 0;
}
