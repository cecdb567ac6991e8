import type { ResultDocument, Run } from "../go-types.gen";
import { worstFirst } from "./changes";

export const MOST_ROWS = 100;
const MOST_POINTS = 256;
const MOST_DOTS = 5000;

export function matching<T extends { id: string }>(rows: T[], filter: string): T[] {
  return rows.filter(({ id }) => id.toLowerCase().includes(filter.toLowerCase())).slice(0, MOST_ROWS);
}

/** Cuts a result from elsewhere down to what a page can draw at once. Exports still have all of it. */
export function drawable(document: ResultDocument, filter: string): ResultDocument {
  const { runs, sweep } = document;
  const fitting = sweep ? runs : withinOneTable(runs, filter);
  return {
    ...document,
    runs: fitting.slice(0, MOST_POINTS).map((run) => thinned(run, filter)),
    sweep: sweep && {
      ...sweep,
      values: sweep.values.slice(0, MOST_POINTS),
      labels: sweep.labels?.slice(0, MOST_POINTS),
    },
  };
}

/** Runs that lie on no axis share a chart, so the limit is on their rows together. */
function withinOneTable(runs: Run[], filter: string): Run[] {
  const found = runs.filter(({ variants }) => matching(variants, filter).length > 0);
  let rows = 0;
  return (found.length > 0 ? found : runs).filter(({ variants }) => {
    const hasRoom = rows < MOST_ROWS;
    rows += matching(variants, found.length > 0 ? filter : "").length;
    return hasRoom;
  });
}

function thinned(run: Run, filter: string): Run {
  const found = matching(run.paired ? worstFirst(run.variants) : run.variants, filter);
  const variants = found.length > 0 ? found : matching(run.variants, "");
  const total = variants.reduce((sum, { samplesNs = [] }) => sum + samplesNs.length, 0);
  const stride = Math.ceil(total / MOST_DOTS);
  const rounds = (run.groups ?? []).reduce((sum, group) => sum + group.rounds, 0);
  return {
    ...run,
    groups: stride > 1 || rounds > MOST_DOTS ? undefined : run.groups,
    warnings: run.warnings.slice(0, MOST_ROWS),
    variants: variants.map((variant) => ({
      ...variant,
      samplesNs: variant.samplesNs?.filter((_, at) => at % stride === 0),
    })),
  };
}
