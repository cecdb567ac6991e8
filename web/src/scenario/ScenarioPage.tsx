import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { navigate } from "../app/address";
import { Heading } from "../app/Heading";
import { type Query, scenarioHash } from "../app/route";
import { missingFeatures } from "../engine/machine";
import type { Scenario } from "../go-types.gen";
import { Results } from "../results/Results";
import { benchOf, isBusy } from "./bench";
import { Controls, type SetQuery } from "./Controls";
import { RunBar } from "./RunBar";
import { changedSince, readSettings } from "./settings";

export function ScenarioPage({ scenario, query }: { scenario: Scenario; query: Query }): JSX.Element {
  const bench = benchOf(scenario.id);
  const activity = bench.activity.value;
  const result = bench.result.value;
  const settings = readSettings(scenario, query);
  const missing = missingFeatures();
  const progress = activity.state === "running" ? activity.progress : undefined;
  const shown = progress?.run ?? result;
  const afterControls = useRef<HTMLDivElement>(null);

  const isLive = progress !== undefined;

  useEffect(() => () => bench.stop(), [bench]);
  // Not before the chart is there, since the page may be too short to scroll until then.
  useLayoutEffect(() => {
    if (isLive) bringIntoView(afterControls.current);
  }, [isLive]);
  useEffect(() => void bench.chooseBaseline(settings.baseline), [bench, result, settings.baseline]);

  const set: SetQuery = (name, text, amend) => {
    const { [name]: _, ...others } = query;
    navigate(scenarioHash(scenario.id, text === undefined ? others : { ...query, [name]: text }), amend);
  };
  const run = (event: Event): void => {
    event.preventDefault();
    if (!settings.job || missing.length > 0 || isBusy(activity)) return;
    void bench.run(settings.job);
  };

  let obstacle: string | undefined;
  if (missing.length > 0) obstacle = "This browser cannot run it.";
  else if (!settings.job) obstacle = "Correct the settings first.";

  return (
    <>
      <p class="eyebrow">{scenario.title}</p>
      <Heading title={scenario.title}>{scenario.question}</Heading>
      <div class="workbench">
        <form onSubmit={run} aria-label="Settings">
          <Controls fields={settings.fields} set={set} />
          <div ref={afterControls} />
          <RunBar activity={activity} result={result} obstacle={obstacle} onStop={() => bench.stop()} />
        </form>
        {missing.length > 0 && (
          <p class="notice problem" role="alert">
            This browser lacks {missing.join(" and ")}, which Benchpad needs. Use a current Chrome, Edge,
            Firefox or Safari, and check that no security mode has turned it off.
          </p>
        )}
        {[...settings.strays].map(([name, problem]) => (
          <p key={name} class="notice problem" role="alert">
            <span>{problem}</span>
            <button type="button" onClick={() => set(name, undefined)}>
              Remove it
            </button>
          </p>
        ))}
        {activity.state === "failed" && (
          <p class="notice problem" role="alert">
            <span>{activity.message}</span>
            {activity.canRetry && (
              <button type="button" onClick={run}>
                Retry
              </button>
            )}
          </p>
        )}
        {shown ? (
          <Results
            scenario={scenario}
            run={shown}
            warmUpNs={progress?.warmUpNs}
            outdated={progress ? [] : changedSince(shown, settings)}
            baseline={settings.baseline}
            logScale={settings.logScale}
            onBaseline={(id) => set("baseline", id)}
            onLogScale={(on) => set("scale", on ? "log" : undefined)}
          />
        ) : (
          <section class="panel empty">
            <h2>Press Run to compare</h2>
            <Variants variants={settings.variants} />
          </section>
        )}
      </div>
      <section class="about">
        <h2>What is compared</h2>
        <p>{scenario.intro}</p>
        {shown && <Variants variants={scenario.variants} />}
        {scenario.credit && <p class="muted">The question comes from {scenario.credit}.</p>}
      </section>
    </>
  );
}

function Variants({ variants }: Pick<Scenario, "variants">): JSX.Element {
  return (
    <dl class="terms">
      {variants.map(({ id, summary }) => (
        <div key={id}>
          <dt>
            <code>{id}</code>
          </dt>
          <dd>{summary}</dd>
        </div>
      ))}
    </dl>
  );
}

/** The results fill in below the controls, which on a small screen is out of sight. */
function bringIntoView(marker: HTMLElement | null): void {
  if (marker && marker.getBoundingClientRect().top > innerHeight * 0.5) marker.scrollIntoView();
}
