import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Workspace } from "../../editing/workspace";
import type { Build, Flag, Job } from "../../go-types.gen";
import { Output, Tests } from "../../results/Output";
import { Results } from "../../results/Results";
import { bringIntoView, RunBar } from "../../run/RunBar";
import { Controls } from "../../settings/Controls";
import { displayOf, scenarioOf } from "../../settings/declared";
import { flagsIn, readOptions } from "../../settings/options";
import { OwnResult } from "../../share/OwnResult";
import type { SetQuery } from "../../site/address";
import type { Query } from "../../site/route";
import { Notice } from "../../ui/Notice";
import { missingFeatures } from "../../wasm/engine/machine";
import { choicesOf, Picker } from "./Picker";

interface RunPanelProps {
  workspace: Workspace;
  query: Query;
  set: SetQuery;
  /** The editor. */
  children: ComponentChildren;
}

/** The editor with its controls and Run, and below them the result. */
export function RunPanel({ workspace, query, set, children }: RunPanelProps): JSX.Element {
  const { bench, skipped } = workspace;
  const files = workspace.files.value;
  const activity = bench.activity.value;
  const result = bench.result.value;
  const shown = bench.shown.value;
  const suite = bench.suite.value;
  const measured = workspace.measured.value;
  // The controls stay while a half-typed line keeps the source from being read.
  const lastBuild = useRef<Build | undefined>(undefined);
  lastBuild.current = workspace.compiler.analysis.value?.build ?? lastBuild.current;
  const { flags = [], benchmarks = [], clues } = lastBuild.current ?? {};

  const allFlags = withAsked(mergeFlags(flags, suite?.flags, files?.[0]?.text), query, files?.[0]?.text);
  const options = readOptions(workspace.scenario, allFlags, query);
  const choices = choicesOf(benchmarks, [...(suite?.benchmarks ?? []), ...skipped.value]);
  const job: Job | undefined = options.job && {
    ...options.job,
    scenario: options.job.scenario || (files?.[0]?.name ?? ""),
    skip: skipped.value.filter((id) => choices.includes(id)),
  };
  const missing = missingFeatures();
  const run = (event?: Event): void => {
    event?.preventDefault();
    if (job && missing.length === 0) void workspace.run(job, options.memoryBytes);
  };
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run(event);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
  useEffect(
    () => void bench.chooseBaseline(query.baseline, job?.arrangement),
    [bench, result, query.baseline, job?.arrangement],
  );
  const afterControls = useRef<HTMLDivElement>(null);
  const isLive = shown?.origin === "live";
  useLayoutEffect(() => {
    if (isLive) bringIntoView(afterControls.current);
  }, [isLive]);

  const scenario = useMemo(() => shown && scenarioOf(shown.document, workspace.scenario), [shown, workspace]);
  // A result can be given any arrangement, but only a run can guess one.
  const essence = (of?: Job): string =>
    JSON.stringify({ ...of, timeoutMs: 0, arrangement: job?.arrangement ?? of?.arrangement });
  const isCurrent = measured?.files === files && essence(measured?.job) === essence(job);
  const source = workspace.source();
  const link = (stop: AbortSignal): Promise<Uint8Array> =>
    workspace.compiler.link(files ?? [], stop, () => {});
  const code = source.files?.length
    ? { source, flags: allFlags, benchmarks, clues, skipped: job?.skip ?? [], link }
    : undefined;
  const sharing = (
    <OwnResult
      bench={bench}
      codeAlone={code && { format: 1, runs: [], source }}
      embed={{
        scenario: workspace.scenario,
        query,
        code,
        result: code && isCurrent ? result?.document : undefined,
      }}
    />
  );
  let obstacle: string | undefined;
  if (missing.length > 0) obstacle = `This browser lacks ${missing.join(" and ")}.`;
  else if (!job) obstacle = "Correct the settings first.";

  return (
    <>
      <form class="editing" onSubmit={run} aria-label="Code and settings">
        {children}
        <Controls fields={[...options.fields, ...options.limits]} swept={options.swept} set={set} />
        <Picker choices={choices} skipped={skipped} />
        <div ref={afterControls} />
        <RunBar
          activity={activity}
          result={isCurrent ? result?.document : undefined}
          obstacle={obstacle}
          onStop={() => bench.stop()}
          onMore={() => bench.measureMore()}
        />
      </form>
      {activity.state === "failed" && (
        <Notice actions={activity.canRetry ? { Retry: run } : {}}>{activity.message}</Notice>
      )}
      {!isLive && <Tests suite={suite} />}
      {shown && !isLive && measured && !isCurrent && (
        <p class="notice">
          The code or the settings have changed since this result; press Run for a new one.
        </p>
      )}
      {shown && scenario && (
        <Results
          scenario={scenario}
          shown={shown}
          points={[]}
          display={displayOf(scenario, query)}
          outdated={[]}
          set={set}
        >
          {sharing}
        </Results>
      )}
      {!shown && sharing}
      {!isLive && <Output suite={suite} document={result?.document} />}
    </>
  );
}

/** A run finds flags that reading the source cannot, and their true defaults. They count while their name is in it. */
function mergeFlags(read: Flag[], found: Flag[] = [], source = ""): Flag[] {
  const isLiteral = ({ default: text }: Flag): boolean => /^[\w.-]*$/.test(text);
  const others = found.filter(
    ({ name }) => source.includes(name) && !read.some((flag) => flag.name === name),
  );
  return [
    ...read.map((flag) => (isLiteral(flag) ? flag : (found.find(({ name }) => name === flag.name) ?? flag))),
    ...others,
  ];
}

/** Run may be pressed before the source has been read, and may not then drop a flag that the address sets. */
function withAsked(known: Flag[], query: Query, source = ""): Flag[] {
  const isNew = ({ name }: Flag): boolean => !known.some((flag) => flag.name === name);
  return [...known, ...flagsIn(query).filter((flag) => isNew(flag) && source.includes(`"${flag.name}"`))];
}
