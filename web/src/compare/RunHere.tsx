import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { describeDevice, missingFeatures } from "../engine/machine";
import type { ResultDocument } from "../go-types.gen";
import { knownScenario } from "../results/declared";
import { isBusy } from "../scenario/bench";
import { Consent } from "../scenario/Consent";
import { describeEstimate, estimate, needsConsent, refusalOf } from "../scenario/estimate";
import { Notice } from "../scenario/Notice";
import { RunBar } from "../scenario/RunBar";
import { Unsaved } from "../share/OwnResult";
import type { Collection } from "./collection";
import { type Rerun, rerunOf } from "./rerun";

interface RunHereProps {
  document: ResultDocument;
  collection: Collection;
}

/** Measures the same thing on this machine, and adds the result to the collection. */
export function RunHere({ document, collection }: RunHereProps): JSX.Element {
  const { runs, sweep, source, suite } = document;
  // The document is a new one after each comparison, which may not end a run.
  const subject = JSON.stringify([
    runs[0]?.scenario,
    runs[0]?.params,
    runs[0]?.mode,
    sweep?.values,
    source?.files,
    suite?.flags,
  ]);
  const held = useRef<{ key: string; subject: string; rerun: Rerun | string } | undefined>(undefined);
  if (held.current && isResultOf(held.current.rerun, document)) held.current.subject = subject;
  if (held.current?.subject !== subject) held.current = { key: subject, subject, rerun: rerunOf(document) };
  const { key, rerun } = held.current;
  if (typeof rerun === "string") return <p class="note muted">{rerun}</p>;
  return <Runner key={key} rerun={rerun} document={document} collection={collection} />;
}

/** Code that came with no result gives way to its first one, which is no new subject. */
function isResultOf(rerun: Rerun | string, { runs: [run] }: ResultDocument): boolean {
  const own = typeof rerun === "string" ? undefined : rerun.bench.result.peek()?.document.runs[0];
  return own !== undefined && own.startedAt === run?.startedAt;
}

function Runner({ rerun, document, collection }: RunHereProps & { rerun: Rerun }): JSX.Element {
  const { bench, workshop, settings } = rerun;
  const [isAsking, setAsking] = useState(false);
  useEffect(() => () => (workshop ? workshop.close() : bench.stop()), [rerun]);
  const activity = bench.activity.value;
  const scenario = knownScenario(document);
  const device = describeDevice();
  const cost = scenario && settings && estimate(scenario, settings, device);
  const missing = missingFeatures();
  const obstacle =
    missing.length > 0 ? `This browser lacks ${missing.join(" and ")}.` : cost && refusalOf(cost, device);

  const start = async (hasConsent = false): Promise<void> => {
    const mustAsk = !hasConsent && cost !== undefined && needsConsent(cost, device);
    if (obstacle || isBusy(activity)) return;
    setAsking(mustAsk);
    if (mustAsk) return;
    const before = bench.result.value;
    await rerun.run();
    const result = bench.result.value;
    if (result && result !== before)
      collection.add([{ document: result.document, historyId: bench.historyId }]);
  };
  const problems = workshop?.compiler.analysis.value?.problems ?? [];
  return (
    <>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          void start();
        }}
      >
        <RunBar
          label="Run on this machine"
          activity={activity}
          result={bench.result.value?.document}
          expected={
            workshop ? "a download of about 20 MB, once, for Go's compiler" : cost && describeEstimate(cost)
          }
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
      <Unsaved bench={bench} />
    </>
  );
}
