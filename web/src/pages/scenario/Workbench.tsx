import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Preset, Scenario } from "../../go-types.gen";
import { type Bench, isBusy } from "../../run/bench";
import { Consent } from "../../run/Consent";
import { describeEstimate, estimate, needsConsent, refusalOf } from "../../run/estimate";
import { bringIntoView, RunBar } from "../../run/RunBar";
import { Controls } from "../../settings/Controls";
import { changedSince, readSettings, type Settings } from "../../settings/settings";
import type { SetQuery } from "../../site/address";
import { navigate } from "../../site/address";
import { type Query, scenarioHash } from "../../site/route";
import { Notice } from "../../ui/Notice";
import { describeDevice, missingFeatures } from "../../wasm/engine/machine";
import { PresetBar } from "./PresetBar";

interface WorkbenchProps {
  scenario: Scenario;
  bench: Bench;
  query: Query;
  settings: Settings;
  preset?: Preset;
  set: SetQuery;
}

/** The presets, the controls and Run, and whatever stands in a run's way. */
export function Workbench({ scenario, bench, query, settings, preset, set }: WorkbenchProps): JSX.Element {
  const activity = bench.activity.value;
  const busy = isBusy(activity);
  const result = bench.result.value?.document;
  const device = describeDevice();
  const expected = estimate(scenario, settings, device);
  const refusal = settings.job && refusalOf(expected, device);
  const missing = missingFeatures();
  // The question holds for one address, so that it lapses when a setting changes.
  const [askedAt, setAskedAt] = useState<string>();
  const isAsking = askedAt === scenarioHash(scenario.id, query);

  const afterControls = useRef<HTMLDivElement>(null);
  const isLive = activity.state === "running" && activity.progress !== undefined;
  // Not before the chart is there, since the page may be too short to scroll until then.
  useLayoutEffect(() => {
    if (isLive || isAsking) bringIntoView(afterControls.current);
  }, [isLive, isAsking]);

  const start = (target: Query, hasConsent = false): void => {
    const wanted = readSettings(scenario, target);
    const cost = estimate(scenario, wanted, device);
    if (!wanted.job || missing.length > 0 || busy || refusalOf(cost, device)) return;
    const mustAsk = !hasConsent && needsConsent(cost, device);
    setAskedAt(mustAsk ? scenarioHash(scenario.id, target) : undefined);
    if (!mustAsk) void bench.run(wanted.job);
  };
  const choosePreset = (target: Query): void => {
    navigate(scenarioHash(scenario.id, target));
    start(target);
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    start(query);
  };

  let obstacle: string | undefined;
  if (missing.length > 0) obstacle = "This browser cannot run it.";
  else if (!settings.job || refusal) obstacle = "Correct the settings first.";

  return (
    <>
      <form onSubmit={submit} aria-label="Settings">
        <PresetBar scenario={scenario} query={query} active={preset} busy={busy} onChoose={choosePreset} />
        <Controls fields={settings.fields} swept={settings.swept} set={set} />
        <div ref={afterControls} />
        <RunBar
          activity={activity}
          result={result && changedSince(result, settings).length === 0 ? result : undefined}
          expected={describeEstimate(expected)}
          obstacle={obstacle}
          onStop={() => bench.stop()}
          onMore={() => bench.measureMore()}
        />
      </form>
      {missing.length > 0 && (
        <Notice>
          This browser lacks {missing.join(" and ")}, which Benchpad needs. Use a current Chrome, Edge,
          Firefox or Safari, and check that no security mode has turned it off.
        </Notice>
      )}
      {[...settings.strays].map(([name, problem]) => (
        <Notice key={name} actions={{ "Remove it": () => set(name, undefined) }}>
          {problem}
        </Notice>
      ))}
      {refusal && <Notice>{refusal}</Notice>}
      {isAsking && (
        <Consent cost={expected} onYes={() => start(query, true)} onNo={() => setAskedAt(undefined)} />
      )}
      {activity.state === "failed" && (
        <Notice actions={activity.canRetry ? { Retry: () => start(query) } : {}}>{activity.message}</Notice>
      )}
    </>
  );
}
