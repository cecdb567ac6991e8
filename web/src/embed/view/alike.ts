// Keeps the reader's run comparable with the result that stands beside it.

import type { ResultDocument, Scenario } from "../../go-types.gen";
import { isNamed, nameIn } from "../../model/names";
import { isSuite } from "../../model/variants";
import { readField } from "../../settings/field";
import { flagsAndLimitsOf, jobOf, queryOf } from "../../settings/job";
import { readSettings, variantsAt } from "../../settings/settings";
import type { Query } from "../../site/route";

/** Those that still mean something: the result may be of an older scenario. A reader need not repeat a thorough run. */
export function settingsOf(author: ResultDocument, scenario: Scenario | undefined): Query {
  const job = jobOf(author);
  const measured = queryOf(job);
  if (!scenario) return flagsAndLimitsOf(job);
  const sound = scenario.params.filter(
    (param) => param.name in measured && !readField(param, measured).problem,
  );
  const query = Object.fromEntries(sound.map(({ name }) => [name, measured[name] ?? ""]));
  const withSweep = { ...query, sweep: measured.sweep ?? "" };
  return readSettings(scenario, withSweep).job ? withSweep : query;
}

/** Those chosen, with the result's baseline. With none chosen, the result's own if it has only some. */
export function variantsBeside(author: ResultDocument, chosen: string[], scenario?: Scenario): string[] {
  const { runs, suite } = author;
  const exists = (name: string): boolean => scenario?.variants.some(({ id }) => id === name) ?? true;
  const [first] = runs;
  if (first && chosen.length > 0) {
    if (isSuite(first)) return chosen;
    const baseline = nameIn(first, first.baseline);
    return isNamed(first, first.baseline, chosen) || !exists(baseline) ? chosen : [baseline, ...chosen];
  }
  const ids = new Set(runs.flatMap((run) => run.variants.map(({ id }) => id)));
  const possible = scenario
    ? readSettings(scenario, settingsOf(author, scenario)).points.flatMap((values) =>
        variantsAt(scenario, values).map(({ id }) => id),
      )
    : (suite?.benchmarks ?? []);
  if (possible.every((id) => ids.has(id))) return [];
  return [...new Set(runs.flatMap((run) => run.variants.map(({ id }) => nameIn(run, id))))].filter(exists);
}

/** A link may hold results of quite different things. */
export function canShareAChart(first: ResultDocument, other: ResultDocument): boolean {
  const ids = new Set(first.runs.flatMap(({ variants }) => variants.map(({ id }) => id)));
  return (
    first.sweep?.param === other.sweep?.param &&
    !first.against === !other.against &&
    other.runs.some(({ variants }) => variants.some(({ id }) => ids.has(id)))
  );
}
