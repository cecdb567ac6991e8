import type { Job, Mode, ResultDocument } from "../go-types.gen";
import type { Query } from "../site/route";
import { knownScenario } from "./declared";
import { MODE } from "./settings";
import { sweepText } from "./sweep";

/** The job that would measure a result again. */
export function jobOf(document: ResultDocument): Job {
  const { runs, sweep, suite, source } = document;
  const [run] = runs;
  const mode = (MODE.options?.includes(run?.mode ?? "") ? run?.mode : MODE.default) as Mode;
  const job = { scenario: source?.scenario ?? run?.scenario ?? source?.files?.[0]?.name ?? "", mode };
  const chosen = new Set(runs.flatMap(({ variants }) => variants.map(({ id }) => id)));
  if (suite) {
    const changed = suite.flags.filter((flag) => (flag.value ?? "") !== flag.default);
    return {
      ...job,
      settings: Object.fromEntries(changed.map(({ name, value = "" }) => [name, value])),
      skip: suite.benchmarks.filter((id) => !chosen.has(id)),
      // A result from before there were arrangements is of rivals.
      arrangement:
        document.overview?.chosen === undefined && run?.arrangement
          ? undefined
          : run && (run.arrangement ?? "rivals"),
    };
  }
  const params = Object.entries(run?.params ?? {}).filter(([name]) => name !== sweep?.param);
  return {
    ...job,
    settings: Object.fromEntries(params.map(([name, value]) => [name, String(value)])),
    sweep: sweep && { param: sweep.param, values: sweep.values },
    baseline: run?.baseline,
    // Edited source may have variants that the site's scenario lacks.
    variants: source?.files?.length
      ? undefined
      : knownScenario(document)?.variants.flatMap(({ id }) => (chosen.has(id) ? [id] : [])),
  };
}

/** A scenario's job, as its page's address would hold it. */
export function queryOf({ settings, mode = "default", sweep }: Job): Query {
  return { ...settings, mode, sweep: sweepText(sweep) };
}
