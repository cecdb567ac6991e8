import type { JSX } from "preact";
import { fileStem } from "../../formats/save";
import type { ResultDocument } from "../../go-types.gen";
import { alertLinesOf } from "../../model/alerts";
import { changesAnswer } from "../../model/changes";
import { describePlace, describeSubject, nameMachineOf } from "../../model/describe";
import { MOST_ROWS } from "../../model/drawable";
import { formatPercent } from "../../model/units";
import type { Domain } from "./axis";
import { BarChart } from "./BarChart";
import { changesOf, domainOfChanges } from "./changes";
import { Figure } from "./Figure";
import type { Picture } from "./picture";

interface ChangeChartProps {
  document: ResultDocument;
  /** The rows then keep their places. */
  isLive?: boolean;
  isInDemo?: boolean;
}

export function ChangeChart({ document, isLive = false, isInDemo }: ChangeChartProps): JSX.Element | null {
  const [run] = document.runs;
  if (!run) return null;
  const bars = changesOf(document, isLive).slice(0, MOST_ROWS);
  const domain = domainOfChanges(bars);
  const answer = changesAnswer(document);
  const picture = (): Picture => ({
    name: fileStem([document]),
    alerts: alertLinesOf(document),
    headline: answer,
    notes: [describeSubject(document), nameMachineOf(document)],
  });
  return (
    <Figure
      label="the change in each benchmark's time"
      caption={`Change in time per operation, ${describePlace(run.machine)}; left of zero is faster. A line is the 95% interval, and the shaded band is too small a change to count.`}
      alternative={isInDemo ? answer : undefined}
      picture={isLive || isInDemo ? undefined : picture}
      draw={(width) => (
        <BarChart
          {...{ bars, width, domain }}
          logScale
          noiseBand={run.noiseBand ?? 0}
          ticksIn={(length) => ticksIn(domain, length)}
          tickLabel={(tick) => formatPercent(tick).replace(".0%", "%").replace("+0%", "0")}
        />
      )}
    />
  );
}

const ROUND_RATIOS = [
  1.05, 0.95, 1.1, 0.9, 1.25, 0.75, 1.5, 2, 0.5, 4, 0.25, 0.1, 11, 0.01, 101, 0.001, 1001,
];

/** Zero, and outwards from it each round change that has room for its label. */
function ticksIn([start, end]: Domain, length: number): number[] {
  const leastGap = (60 / length) * Math.log(end / start);
  const ticks = [1];
  for (const ratio of ROUND_RATIOS) {
    if (ratio >= start && ratio <= end && ticks.every((tick) => Math.abs(Math.log(ratio / tick)) >= leastGap))
      ticks.push(ratio);
  }
  return ticks;
}
