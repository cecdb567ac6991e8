import type { Run, Variant, Verdict } from "../go-types.gen";

/** A variant's place in a run. It is pending until it has samples. */
export type Standing = Verdict | "baseline" | "failed" | "skipped" | "pending";

export function hasTime({ samplesNs = [], medianNs }: Variant): boolean {
  return samplesNs.length > 0 || medianNs !== undefined;
}

export function countRounds({ variants }: Run): number {
  return Math.max(0, ...variants.map(({ samplesNs = [] }) => samplesNs.length));
}

export function standingOf(variant: Variant, run: Run): Standing {
  if (variant.error) return "failed";
  if (variant.skipped) return "skipped";
  if (!hasTime(variant)) return "pending";
  return variant.id === run.baseline ? "baseline" : (variant.verdict ?? "unsure");
}

/** Takes these keys' key=value parts off a benchmark's name. Its twin is Stem in internal/result. */
export function stemOf(id: string, keys: string[]): string {
  return id
    .split("/")
    .filter((part) => !keys.some((key) => part.startsWith(`${key}=`)))
    .join("/");
}

/** The twin of IsNamed in internal/result. */
export function isNamed(run: Run, id: string, names: string[]): boolean {
  return names.some((name) => name === id || name === nameIn(run, id) || id.startsWith(`${name}/`));
}

/** The name that a variant has in every run of a document. */
export function nameIn(run: Run, id: string): string {
  return stemOf(id, Object.keys(run.params));
}
