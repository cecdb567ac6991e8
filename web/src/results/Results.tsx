import type { JSX } from "preact";
import { Chart } from "../chart/Chart";
import type { Run, Scenario } from "../go-types.gen";
import { Table } from "./Table";
import { formatTime } from "./units";
import { hasSamples } from "./variants";
import { Warnings } from "./Warnings";

interface ResultsProps {
  scenario: Scenario;
  run: Run;
  /** Given while the run is under way. */
  warmUpNs?: Record<string, number>;
  /** The run's settings that the controls no longer match. */
  outdated: string[];
  /** The reader's choice, which the run takes a moment to catch up with. */
  baseline?: string;
  logScale: boolean;
  onBaseline(id: string): void;
  onLogScale(on: boolean): void;
}

export function Results(props: ResultsProps): JSX.Element {
  const { scenario, run, warmUpNs, outdated, logScale } = props;
  const isLive = warmUpNs !== undefined;
  return (
    <section class="results" aria-label="Results">
      {outdated.length > 0 && (
        <p class="notice">
          The settings have changed. This result was measured with {outdated.join(", ")}; press Run for a new
          one.
        </p>
      )}
      {run.partial && !isLive && (
        <p class="notice">Partial result: the run was stopped, so these are only its finished rounds.</p>
      )}
      <div class="panel" data-outdated={outdated.length > 0}>
        <p class="answer" aria-live="polite">
          {isLive ? (
            <span class="muted">The answer comes when the rounds are done.</span>
          ) : (
            <Answer run={run} />
          )}
        </p>
        <Chart run={run} warmUpNs={warmUpNs} logScale={logScale} operation={scenario.operation} />
        <div class="chart-footer">
          <p class="muted">
            <strong>These are WebAssembly times.</strong> Native Go is usually faster, and may rank the
            variants differently. {conditionsOf(run)}
          </p>
          <ViewOptions {...props} />
        </div>
        {!isLive && <Warnings run={run} />}
      </div>
      <Table scenario={scenario} run={run} />
    </section>
  );
}

function Answer({ run }: { run: Run }): JSX.Element {
  const ids = new Set(run.variants.map(({ id }) => id));
  const words = (run.answer ?? "No variant could be measured.").split(/([ ,()]|\.$)/);
  return <>{words.map((word) => (ids.has(word) ? <code key={word}>{word}</code> : word))}</>;
}

function ViewOptions({
  run,
  warmUpNs,
  baseline,
  logScale,
  onBaseline,
  onLogScale,
}: ResultsProps): JSX.Element {
  const chosen = run.variants.find((variant) => variant.id === baseline && hasSamples(variant));
  return (
    <div class="view-options">
      <label for="baseline">Baseline</label>
      <select
        id="baseline"
        value={chosen?.id ?? run.baseline}
        disabled={warmUpNs !== undefined}
        onChange={({ currentTarget }) => onBaseline(currentTarget.value)}
      >
        {run.variants.map((variant) => (
          <option key={variant.id} disabled={!hasSamples(variant)}>
            {variant.id}
          </option>
        ))}
      </select>
      <label>
        <input
          type="checkbox"
          checked={logScale}
          onChange={({ currentTarget }) => onLogScale(currentTarget.checked)}
        />{" "}
        Log scale
      </label>
    </div>
  );
}

function conditionsOf({ machine, emptyLoopNs, groups = [], baseline }: Run): string {
  const workers = groups.filter(({ variants }) => variants.includes(baseline)).length;
  const conditions = [
    machine.runtime,
    machine.goVersion,
    workers && `${workers} ${workers === 1 ? "worker" : "workers"} per variant`,
    machine.timerStepNs && `timer step ${formatTime(machine.timerStepNs)}`,
    emptyLoopNs && `empty loop ${formatTime(emptyLoopNs)}`,
  ];
  return `${conditions.filter(Boolean).join(", ")}.`;
}
