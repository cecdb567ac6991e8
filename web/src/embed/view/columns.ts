// Decides what a demo's chart holds: a result that came with it, and the reader's beside that.

import type { Details, NativeRatios, ResultDocument, Run, Scenario } from "../../go-types.gen";
import { describePlace } from "../../model/describe";
import { drawable } from "../../model/drawable";
import { isNamed } from "../../model/names";
import { headlineOf, isOnLines, type Shown } from "../../model/shown";
import { isSuite } from "../../model/variants";
import { changedSince, readSettings } from "../../settings/settings";
import type { Setup } from "./setup";

export interface Column {
  name: string;
  document: ResultDocument;
  /** False while it runs, and if its answer would name variants that are not shown. */
  hasAnswer: boolean;
  warmUpNs?: Record<string, number>;
}

/** The author's result or, without one, the recorded native one if that has the demo's settings. */
export function firstColumn(setup: Setup, details?: Details): Column | undefined {
  const { author, authorName, scenario, query, variants } = setup;
  const recorded = details?.recorded?.document;
  if (author) return narrowed(authorName, drawable(author, ""), variants);
  if (!scenario || !recorded || differences(recorded, scenario, query).length > 0) return undefined;
  const hasBaseline = recorded.runs.every(
    ({ baseline }) =>
      (query.baseline ?? baseline) === baseline && (variants.length === 0 || variants.includes(baseline)),
  );
  return hasBaseline ? narrowed("Recorded", recorded, variants) : undefined;
}

export function readerColumn(shown: Shown | undefined): Column | undefined {
  if (!shown || shown.origin === "recorded") return undefined;
  return {
    name: "You",
    document: shown.document,
    hasAnswer: shown.origin !== "live" || (shown.hasAnswer === true && !shown.document.sweep),
    warmUpNs: shown.warmUpNs,
  };
}

/** The baseline stays, since the ratios refer to it. */
function narrowed(name: string, whole: ResultDocument, names: string[]): Column {
  const isShown = (run: Run, id: string): boolean =>
    names.length === 0 || (id === run.baseline && !isSuite(run)) || isNamed(run, id, names);
  const runs = whole.runs.map((run) => ({
    ...run,
    variants: run.variants.filter(({ id }) => isShown(run, id)),
  }));
  const hasAnswer = whole.runs.every((run) => run.variants.every(({ id }) => isShown(run, id)));
  return { name, document: { ...whole, runs }, hasAnswer };
}

/** A result's parameters that these settings do not have. */
export function differences(document: ResultDocument, scenario: Scenario, query: Setup["query"]): string[] {
  return changedSince(document, readSettings(scenario, query)).filter((text) => !text.startsWith("mode="));
}

/** The runs that get bars. The rest are on lines. */
export function barRuns({ document }: Column): Run[] {
  return document.runs.filter((_, at) => !isOnLines(document, at));
}

export function lineRun({ document }: Column): Run | undefined {
  return document.runs.find((_, at) => isOnLines(document, at));
}

export function answerOf(column: Column, view: string): string | undefined {
  if (!column.hasAnswer) return undefined;
  const { document } = column;
  return headlineOf(
    document,
    Math.max(
      0,
      document.runs.findIndex((_, at) => isOnLines(document, at)),
    ),
    view,
  );
}

export function placeOf({ document }: Column): string {
  return describePlace(document.runs[0]?.machine);
}

export interface NativeColumn {
  ratios: Map<string, number>;
  /** The recorded run's parameters, where they differ. */
  settings: string[];
}

/** Picks the recorded run that is most like this one, and its ratios to the same baseline. */
export function nativeColumn(run: Run, recorded: NativeRatios[] = []): NativeColumn | undefined {
  const differing = ({ settings }: NativeRatios): string[] =>
    Object.entries(settings).flatMap(([name, value]) =>
      String(run.params[name]) === value ? [] : [`${name}=${value}`],
    );
  const [likest] = [...recorded].sort((a, b) => differing(a).length - differing(b).length);
  const ratios = new Map(Object.entries(likest?.byBaseline[run.baseline] ?? {}));
  return likest && ratios.size > 0 ? { ratios, settings: differing(likest) } : undefined;
}
