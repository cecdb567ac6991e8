import { Draft } from "../editor/draft";
import { Workshop } from "../editor/workshop";
import type { Job, Mode, ResultDocument } from "../go-types.gen";
import { knownScenario } from "../results/declared";
import { Bench } from "../scenario/bench";
import { MODE, readSettings, type Settings } from "../scenario/settings";
import { sweepText } from "../scenario/sweep";

const MEMORY_LIMIT = 2 ** 30;

/** How to measure here what a result measured elsewhere. */
export interface Rerun {
  bench: Bench;
  /** Set if the result brings its own source. */
  workshop?: Workshop;
  /** Set for a scenario, whose cost can be told beforehand. */
  settings?: Settings;
  run(): Promise<void>;
}

/** Returns the reason if it cannot be run. */
export function rerunOf(document: ResultDocument): Rerun | string {
  const { source, runs } = document;
  const scenario = knownScenario(document);
  const files = source?.files ?? [];
  if (!scenario && (source?.scenario || runs[0]?.scenarioVersion))
    return "This Benchpad does not have its scenario.";
  if (files.length === 0 && (source?.digest || !scenario))
    return "It has no source, so it cannot be run here.";

  const job = jobOf(document);
  const query = { ...job.settings, mode: job.mode ?? MODE.default, sweep: sweepText(job.sweep) };
  const settings = scenario && readSettings(scenario, query);
  if (files.length === 0) {
    const bench = new Bench();
    return { bench, settings, run: () => bench.run(job) };
  }
  // The visitor's own draft stays as it is.
  const workshop = new Workshop(scenario, new Draft("", () => ({ getItem: () => null, setItem() {} })));
  workshop.draft.edit(scenario ? files : files.slice(0, 1));
  const run = async (): Promise<void> => {
    await workshop.bench.attempt(() => workshop.original.load());
    await workshop.run(job, MEMORY_LIMIT);
    workshop.compiler.close();
  };
  return { bench: workshop.bench, workshop, settings, run };
}

function jobOf({ runs, sweep, suite, source }: ResultDocument): Job {
  const [run] = runs;
  const mode = (MODE.options?.includes(run?.mode ?? "") ? run?.mode : MODE.default) as Mode;
  const job = { scenario: source?.scenario ?? run?.scenario ?? source?.files?.[0]?.name ?? "", mode };
  if (suite) {
    const chosen = new Set(runs.flatMap(({ variants }) => variants.map(({ id }) => id)));
    const changed = suite.flags.filter((flag) => (flag.value ?? "") !== flag.default);
    return {
      ...job,
      settings: Object.fromEntries(changed.map(({ name, value = "" }) => [name, value])),
      skip: suite.benchmarks.filter((id) => !chosen.has(id)),
    };
  }
  const params = Object.entries(run?.params ?? {}).filter(([name]) => name !== sweep?.param);
  return {
    ...job,
    settings: Object.fromEntries(params.map(([name, value]) => [name, String(value)])),
    sweep: sweep && { param: sweep.param, values: sweep.values },
    baseline: run?.baseline,
  };
}
