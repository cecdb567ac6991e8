// What follows from a demo's settings as the reader now has them.

import type { DeclaredVariant, Job } from "../../go-types.gen";
import { nameIn } from "../../model/names";
import { isSuite } from "../../model/variants";
import { jobOf } from "../../settings/job";
import { FLAG_PREFIX, LIMIT_NAMES, type Options } from "../../settings/options";
import { readSettings, variantsAt } from "../../settings/settings";
import { type Query, scenarioHash } from "../../site/route";
import { type Column, differences } from "./columns";
import type { Setup } from "./setup";

/** The baseline is that of the result beside the reader's, so that the ratios compare. */
export function jobFor(setup: Setup, job: Job, query: Query, first?: Column): Job {
  const { source, variants, title } = setup;
  const run = first?.document.runs[0];
  const baseline =
    query.baseline ??
    (run && !isSuite(run) && run.baseline !== run.variants[0]?.id ? nameIn(run, run.baseline) : undefined);
  const available = source ? variants : expectedVariants(setup, query).map(({ id }) => id);
  // The code of an older result may have had another baseline.
  const isUsable = available.includes(baseline ?? "") || (source && query.baseline !== undefined);
  const isOfThisCode = source && variants.length === 0 && first?.document.source?.digest === source.digest;
  return {
    ...job,
    scenario: job.scenario || title,
    variants,
    arrangement: job.arrangement ?? (first && jobOf(first.document).arrangement),
    baseline: isUsable || isOfThisCode ? baseline : undefined,
  };
}

export function expectedVariants(
  { scenario, source, program, variants }: Setup,
  query: Query,
): DeclaredVariant[] {
  if (scenario && !source)
    return [
      ...new Set(readSettings(scenario, query).points.flatMap((values) => variantsAt(scenario, values))),
    ];
  const ids =
    variants.length > 0
      ? variants
      : (program?.functions?.map((name) => name.replace(/^Benchmark(?=.)/, "")) ?? []);
  return ids.map((id) => ({ id, summary: "" }));
}

/** Says which results were measured with other settings than the controls now have. */
export function settingsNotes(
  { scenario }: Setup,
  columns: Column[],
  query: Query,
  { fields }: Options,
): string[] {
  const baselines = new Set(
    columns.flatMap(
      ({
        document: {
          runs: [run],
        },
      }) => (run?.baseline && !isSuite(run) ? [nameIn(run, run.baseline)] : []),
    ),
  );
  const apart =
    baselines.size > 1
      ? [`The ratios are not comparable: their baselines are ${[...baselines].join(" and ")}.`]
      : [];
  const outdated = columns.flatMap(({ name, document }) => {
    const changedFlags = (document.suite?.flags ?? []).filter((flag) => {
      const now = query[FLAG_PREFIX + flag.name] ?? flag.default;
      return now !== (flag.value ?? "") && fields.some(({ param }) => param.name === FLAG_PREFIX + flag.name);
    });
    const changed = scenario
      ? differences(document, scenario, query)
      : changedFlags.map((flag) => `${flag.name}=${flag.value ?? ""}`);
    const whose =
      name === "You" ? "Your result" : `The ${name === "Author" ? "author's" : name.toLowerCase()} result`;
    return changed.length > 0
      ? [`${whose} was measured with ${changed.join(", ").replace("sweep=none", "no sweep")}.`]
      : [];
  });
  return [...outdated, ...apart];
}

/** A scenario opens with the reader's settings. Code opens from the link that brought it, if it is in one. */
export function playgroundLink(
  { playground, scenario, source, program, result = "" }: Setup,
  query: Query,
): string | undefined {
  if (!playground) return undefined;
  if (source) return playground + (program ? "" : result.slice(Math.max(0, result.indexOf("#"))));
  const own = Object.entries(query).filter(([name]) => !LIMIT_NAMES.includes(name));
  return playground + scenarioHash(scenario?.id ?? "", Object.fromEntries(own));
}
