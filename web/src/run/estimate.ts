// The twin of internal/engine/estimate.go. Its testdata/estimates.json holds the two together.

import type { Mode, Scenario } from "../go-types.gen";
import { formatBytes } from "../model/units";
import { appliesTo, type Settings, type Values, variantsAt } from "../settings/settings";
import type { Device } from "../wasm/engine/machine";

const EFFORTS: Record<Mode, { seconds(variants: number): number; sets: number }> = {
  quick: { seconds: () => 2, sets: 1 },
  default: { seconds: (variants) => Math.min(4.5, 0.6 * Math.max(2, variants)), sets: 2 },
  thorough: { seconds: () => 35, sets: 5 },
};
const FEWEST_ROUNDS = 6;
const UNTIMED_SAMPLES = 5;
const RUNNER_OVERHEAD_BYTES = 24 * 2 ** 20;
/** More than this is worth a word, and on a small device a question. */
const NOTABLE_BYTES = 512 * 2 ** 20;

export interface Estimate {
  seconds: number;
  /** The most that one runner holds, and that all hold together. */
  runnerBytes: number;
  peakBytes: number;
}

export function estimate(scenario: Scenario, { points, job }: Settings, device: Device): Estimate {
  const each = points.map((values) => estimateRun(scenario, values, job?.mode ?? "default", device));
  return {
    seconds: each.reduce((sum, { seconds }) => sum + seconds, 0),
    runnerBytes: Math.max(...each.map(({ runnerBytes }) => runnerBytes)),
    peakBytes: Math.max(...each.map(({ peakBytes }) => peakBytes)),
  };
}

function estimateRun(scenario: Scenario, values: Values, mode: Mode, device: Device): Estimate {
  const total = (cost: "bytes" | "sampleNs"): number =>
    (scenario.costs ?? [])
      .filter((term) => appliesTo(term, values))
      .map((term) =>
        (term.per ?? []).reduce((product, name) => product * Number(values[name]), term[cost] ?? 0),
      )
      .reduce((sum, term) => sum + term, 0);
  const variants = variantsAt(scenario, values).length;
  const effort = EFFORTS[mode];
  const roundSeconds = (total("sampleNs") * variants) / 1e9;
  const runnerBytes = RUNNER_OVERHEAD_BYTES + total("bytes");
  const atOnce = Math.max(1, Math.min(variants, Math.floor(device.memoryBudget / runnerBytes)));
  return {
    seconds: Math.max(
      effort.seconds(variants),
      effort.sets * (UNTIMED_SAMPLES + FEWEST_ROUNDS) * roundSeconds,
    ),
    runnerBytes,
    peakBytes: atOnce * runnerBytes,
  };
}

export function formatDuration(seconds: number): string {
  return seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;
}

export function describeEstimate({ seconds, peakBytes }: Estimate): string {
  const memory = peakBytes > NOTABLE_BYTES ? ` and ${formatBytes(peakBytes)} of memory` : "";
  return `about ${formatDuration(seconds)}${memory}`;
}

export function refusalOf({ runnerBytes }: Estimate, { runnerLimit }: Device): string | undefined {
  if (runnerBytes <= runnerLimit) return undefined;
  return (
    `This cannot fit: one variant needs about ${formatBytes(runnerBytes)} of memory, and the limit ` +
    `on this device is ${formatBytes(runnerLimit)}. Use a smaller input.`
  );
}

export function needsConsent({ peakBytes }: Estimate, { mayBeSmall }: Device): boolean {
  return mayBeSmall && peakBytes > NOTABLE_BYTES;
}
