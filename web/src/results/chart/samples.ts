import type { Run } from "../../go-types.gen";
import { formatTime } from "../../model/units";
import { countRounds } from "../../model/variants";

export interface Trace {
  id: string;
  median: string;
  /** Each sample over the median, by the round of the whole run that it is from. */
  samples: { round: number; share: number }[];
}

export interface Traces {
  traces: Trace[];
  rounds: number;
  /** The rounds after which fresh runners took over. */
  handovers: number[];
}

export function tracesOf(run: Run): Traces {
  const { variants, groups = [] } = run;
  const roundsOf = new Map<string, number[]>(variants.map(({ id }) => [id, []]));
  const ends: number[] = [];
  let rounds = 0;
  for (const group of groups) {
    const numbers = Array.from({ length: group.rounds }, (_, index) => rounds + index + 1);
    for (const id of group.variants) roundsOf.get(id)?.push(...numbers);
    rounds += group.rounds;
    ends.push(rounds);
  }
  const traces = variants.map(({ id, samplesNs = [], medianNs, error }) => ({
    id,
    median: medianNs === undefined ? (error ? "failed" : "") : formatTime(medianNs),
    samples: samplesNs.map((ns, index) => ({
      round: roundsOf.get(id)?.[index] ?? index + 1,
      share: ns / (medianNs ?? ns),
    })),
  }));
  return { traces, rounds: rounds || countRounds(run), handovers: ends.slice(0, -1) };
}

const REACHES = [1.05, 1.1, 1.25, 1.5, 2, 4, 10];

/** The least round factor either side of the median that holds 19 samples in 20. */
export function reachOf(traces: Trace[]): number {
  const factors = traces.flatMap(({ samples }) => samples.map(({ share }) => Math.max(share, 1 / share)));
  return (
    REACHES.find((reach) => factors.filter((factor) => factor > reach).length <= factors.length / 20) ?? 10
  );
}
