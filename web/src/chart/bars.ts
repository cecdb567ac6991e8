import type { Run, Variant } from "../go-types.gen";
import { formatCount, formatRatio, formatTime } from "../results/units";
import { type Standing, standingOf } from "../results/variants";

/** One row of the chart. */
export interface Bar {
  id: string;
  standing: Standing;
  /** The median or, while pending, the reading from warm-up. */
  value?: number;
  low?: number;
  high?: number;
  samples: number[];
  time: string;
  ratio: string;
  allocations: string;
}

export function barsOf(run: Run, warmUpNs: Record<string, number> = {}): Bar[] {
  return run.variants.map((variant) => {
    const standing = standingOf(variant, run);
    const value = variant.medianNs ?? warmUpNs[variant.id];
    return {
      id: variant.id,
      standing,
      value,
      low: variant.medianLowNs,
      high: variant.medianHighNs,
      samples: variant.samplesNs ?? [],
      time: value === undefined ? "" : formatTime(value),
      ratio: ratioLabel(variant, standing, value),
      allocations: allocationsLabel(variant),
    };
  });
}

function ratioLabel({ ratio = 1 }: Variant, standing: Standing, value?: number): string {
  if (standing === "pending") return value === undefined ? "" : "warm-up";
  if (standing === "baseline" || standing === "failed") return standing;
  // "0.5× faster" would be nonsense, so the verdict stands apart from the figure.
  return `${formatRatio(ratio)}× · ${standing}`;
}

function allocationsLabel({ allocsPerOp }: Variant): string {
  if (allocsPerOp === undefined) return "";
  return `${formatCount(allocsPerOp)} ${allocsPerOp === 1 ? "alloc" : "allocs"}`;
}

/** The axis fits the bars and their intervals. A stray sample may not squash them. */
export function domainOf(bars: Bar[], logScale: boolean): [number, number] {
  const values = bars.flatMap(({ value, low, high }) => [value, low, high]).filter((v) => v !== undefined);
  if (values.length === 0) return [logScale ? 1 : 0, 10];
  const longest = Math.max(...values);
  const slowestSample = Math.max(longest, ...bars.flatMap(({ samples }) => samples));
  const end = Math.min(slowestSample, longest * 1.25) * 1.03;
  return [logScale ? 10 ** Math.floor(Math.log10(Math.min(...values) / 1.5)) : 0, end];
}
