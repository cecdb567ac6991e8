import type { ResultDocument, SweepResult } from "../go-types.gen";
import type { Measure } from "../results/measures";
import { areNumbers } from "../scenario/sweep";

export interface Point {
  /** The index of its value in the sweep. */
  at: number;
  value: number;
  low?: number;
  high?: number;
}

/** One variant's figures over a sweep. */
export interface Line {
  id: string;
  points: Point[];
}

export function linesOf({ runs }: ResultDocument, ids: string[], measure: Measure, baseline: string): Line[] {
  return ids.map((id) => ({
    id,
    points: runs.flatMap((run, at) => {
      const variant = run.variants.find((variant) => variant.id === id);
      const value = variant && measure.value(variant);
      // A line may not join ratios to different baselines.
      if (!variant || value === undefined || (measure.unit === "ratio" && run.baseline !== baseline))
        return [];
      const [low, high] = measure.interval?.(variant) ?? [];
      return [{ at, value, low, high }];
    }),
  }));
}

/** Unless the reader has chosen, values that span a factor of 20 get a log axis. */
export function hasLogAxis({ values }: SweepResult, chosen: boolean | undefined): boolean {
  const positive = values.map(Number).filter((value) => value > 0);
  return chosen ?? Math.max(...positive) >= 20 * Math.min(...positive);
}

/** Places each of a sweep's values between 0 and 1. On a log axis, 0 stands one step before the rest. */
export function placesOf(values: string[], logAxis: boolean): number[] {
  let places = values.map((value, index) => (areNumbers(values) ? Number(value) : index));
  if (logAxis && areNumbers(values) && places.every((place) => place >= 0)) {
    const logs = places.filter((place) => place > 0).map(Math.log);
    const step = (Math.max(...logs) - Math.min(...logs)) / (logs.length - 1) || 1;
    places = places.map((place) => (place > 0 ? Math.log(place) : Math.min(...logs) - step));
  }
  const [first, last] = [Math.min(...places), Math.max(...places)];
  return places.map((place) => (place - first) / (last - first));
}
