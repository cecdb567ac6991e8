import type { Run, Scenario, Variant } from "../go-types.gen";
import { countedMeasures } from "../model/measures";
import { FORMATS, formatRatio, formatTime } from "../model/units";
import { standingOf } from "../model/variants";

export interface Column {
  heading: string;
  legend: string;
  /** Returns nothing for what was not measured. */
  cell(variant: Variant): string | undefined;
}

export function columnsOf(scenario: Scenario, run: Run): Column[] {
  const { operation } = scenario;
  const band = Math.round((run.noiseBand ?? 0) * 100);
  const counted = countedMeasures(scenario).map(({ label, caption, unit, value }) =>
    figure(label, caption, FORMATS[unit], value),
  );
  return [
    figure("Median", `The middle sample, as time per ${operation}.`, formatTime, (v) => v.medianNs),
    figure("Mean", "The average of the samples. An interruption pulls it up.", formatTime, (v) => v.meanNs),
    figure("Error", "Half the 99.9% confidence interval of the mean.", formatTime, (v) => v.errorNs),
    figure("StdDev", "The standard deviation of the samples.", formatTime, (v) => v.stdDevNs),
    figure(
      "Ratio",
      "Time over the baseline's time in the same round, as the median of all rounds. Under 1 is faster.",
      formatRatio,
      (v) => v.ratio,
    ),
    {
      heading: "95% interval",
      legend:
        "Where the true ratio probably lies, allowing for the luck of each worker. It needs six rounds.",
      cell: ({ ratioLow, ratioHigh }) =>
        ratioLow && ratioHigh ? `${formatRatio(ratioLow)}–${formatRatio(ratioHigh)}` : undefined,
    },
    figure(
      "RatioSD",
      "The standard deviation of the rounds' ratios.",
      (sd) => sd.toFixed(2),
      (v) => v.ratioSD,
    ),
    {
      heading: "Verdict",
      legend:
        `Faster or slower: the interval excludes 1, and the ratio is over ${band}% from it. Same: the ratio ` +
        `is within ${band}%, and the interval within ${2 * band}%. Unsure: this run cannot tell.`,
      cell: (variant) => {
        const standing = standingOf(variant, run);
        return standing === "pending" ? undefined : standing;
      },
    },
    ...counted.slice(0, 1),
    figure(
      "Alloc Ratio",
      "Allocated over the baseline's. There is none if the baseline allocates nothing.",
      formatRatio,
      (v) => v.allocRatio,
    ),
    ...counted.slice(1),
  ];
}

function figure(
  heading: string,
  legend: string,
  format: (value: number) => string,
  pick: (variant: Variant) => number | undefined,
): Column {
  const cell = (variant: Variant): string | undefined => {
    const value = pick(variant);
    return value === undefined ? undefined : format(value);
  };
  return { heading, legend, cell };
}
