import type { Run, Variant, Verdict } from "../go-types.gen";

/** A variant's place in a run. It is pending until it has samples. */
export type Standing = Verdict | "baseline" | "failed" | "pending";

export function hasSamples({ samplesNs = [] }: Variant): boolean {
  return samplesNs.length > 0;
}

export function countRounds({ variants }: Run): number {
  return Math.max(0, ...variants.map(({ samplesNs = [] }) => samplesNs.length));
}

export function standingOf(variant: Variant, run: Run): Standing {
  if (variant.error) return "failed";
  if (!hasSamples(variant)) return "pending";
  return variant.id === run.baseline ? "baseline" : (variant.verdict ?? "unsure");
}
