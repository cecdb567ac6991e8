import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Problem } from "../go-types.gen";
import { Notice } from "../ui/Notice";
import { describeDevice, missingFeatures } from "../wasm/engine/machine";
import { type Bench, isBusy } from "./bench";
import { Consent } from "./Consent";
import { describeEstimate, type Estimate, needsConsent, refusalOf } from "./estimate";
import { RunBar } from "./RunBar";

export const COMPILER_SIZE = "about 16 MB";
export const COMPILER_DOWNLOAD = `a download of ${COMPILER_SIZE}, once, for Go's compiler`;

interface LauncherProps {
  label?: string;
  bench: Bench;
  /** Known for a scenario. */
  cost?: Estimate;
  /** What a run takes, where the cost does not tell. */
  expected?: string;
  /** Absent while the settings are wrong. */
  run?(): void;
  /** The compiler's, for code that has no editor to show them. */
  problems?: Problem[];
  /** The controls. */
  children?: ComponentChildren;
}

/** Run and Stop, with the question, the refusal or the failure that may follow. */
export function Launcher({
  label,
  bench,
  cost,
  expected,
  run,
  problems = [],
  children,
}: LauncherProps): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  const activity = bench.activity.value;
  const device = describeDevice();
  const missing = missingFeatures();
  let obstacle = cost && refusalOf(cost, device);
  if (!run) obstacle = "Correct the settings first.";
  if (missing.length > 0) obstacle = `This browser lacks ${missing.join(" and ")}.`;

  const start = (hasConsent = false): void => {
    const mustAsk = !hasConsent && cost !== undefined && needsConsent(cost, device);
    if (obstacle || isBusy(activity)) return;
    setAsking(mustAsk);
    if (!mustAsk) run?.();
  };
  return (
    <>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          start();
        }}
      >
        {children}
        <RunBar
          label={label}
          activity={activity}
          result={bench.result.value?.document}
          expected={expected ?? (cost && describeEstimate(cost))}
          obstacle={obstacle}
          onStop={() => bench.stop()}
        />
      </form>
      {isAsking && cost && <Consent cost={cost} onYes={() => start(true)} onNo={() => setAsking(false)} />}
      {activity.state === "failed" && (
        <Notice>
          {[
            activity.message,
            ...problems.map(({ file, line, message }) => `${file}:${line}: ${message}`),
          ].join("\n")}
        </Notice>
      )}
    </>
  );
}
