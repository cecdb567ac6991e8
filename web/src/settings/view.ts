import type { Query } from "../site/route";
import { CHART_NAMES } from "./settings";

/**
 * The names in an address that say what is shown of some results. A link carries all of them. The baseline and the
 * arrangement are not among them, because the results themselves carry those.
 */
export const VIEW_NAMES = [...CHART_NAMES, "at", "show", "table", "change", "result", "machines", "only"];

export function viewIn(query: Query): Query {
  return Object.fromEntries(Object.entries(query).filter(([name]) => VIEW_NAMES.includes(name)));
}
