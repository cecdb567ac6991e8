import type { JSX } from "preact";
import { fileStem } from "../../formats/save";
import type { Run, Scenario } from "../../go-types.gen";
import { alertLinesOf } from "../../model/alerts";
import { describePlace, describeSubject, nameMachine } from "../../model/describe";
import { type Measure, SAMPLES, timeMeasure, viewsOf } from "../../model/measures";
import { isOnLines, labelsOf, runsBeside, type Shown } from "../../model/shown";
import type { Display } from "../../settings/settings";
import { barsOf } from "./bars";
import { Figure } from "./Figure";
import { axisValuesOf, hasLogAxis, linesOf } from "./lines";
import type { ChartModule } from "./load";
import type { Picture } from "./picture";
import { tracesOf } from "./samples";

interface ChartProps {
  scenario: Scenario;
  shown: Shown;
  /** The run to draw, unless the chart is of a whole sweep. */
  run: Run;
  display: Display;
  /** The answer, for a picture of the chart. */
  headline: string;
}

export function Chart(props: ChartProps): JSX.Element {
  const { scenario, shown, run, display } = props;
  const measure =
    viewsOf(scenario, shown.document.runs).find(({ name }) => name === display.view) ?? timeMeasure(scenario);
  return (
    <Figure
      label={measure.label}
      caption={`${measure.caption} ${keyTo(measure, shown, run, display)}`}
      draw={(plot, width) => draw(plot, props, measure, width)}
      inputs={[shown, run, display.view, display.logScale, display.logAxis]}
      picture={shown.origin === "live" ? undefined : () => pictureOf(props)}
    />
  );
}

function pictureOf({ shown: { document }, run, headline }: ChartProps): Picture {
  const subject = describeSubject(
    isOnLines(document, document.runs.indexOf(run))
      ? document
      : { ...document, runs: [run], sweep: undefined },
  );
  const place = describePlace(run.machine);
  return {
    name: fileStem([document]),
    alerts: alertLinesOf(document),
    headline,
    notes: [subject, `Measured ${place}. ${nameMachine(run.machine)}.`],
  };
}

function draw(
  plot: ChartModule,
  { scenario, shown, run, display }: ChartProps,
  measure: Measure,
  width: number,
): Element {
  const { document, warmUpNs } = shown;
  const options = { width, unit: measure.unit, logScale: display.logScale };
  const { runs, sweep } = document;
  const beside = runsBeside(document, runs.indexOf(run));
  if (measure.name === SAMPLES) {
    const [variants, groups] = [
      beside.flatMap((each) => each.variants),
      beside.flatMap((each) => each.groups ?? []),
    ];
    return plot.drawSamples(tracesOf({ ...run, variants, groups }), width);
  }
  if (!sweep || !isOnLines(document, runs.indexOf(run)))
    return plot.drawBars(
      beside.flatMap((each) => barsOf(each, measure, warmUpNs)),
      { ...options, summaries: new Map(scenario.variants.map(({ id, summary }) => [id, summary])) },
    );
  const axis = { ...sweep, values: axisValuesOf(sweep) };
  return plot.drawLines(linesOf(runs, sweep, measure, run), axis, {
    ...options,
    logAxis: hasLogAxis(sweep, display.logAxis),
  });
}

function keyTo({ name, interval }: Measure, { document }: Shown, run: Run, { logScale }: Display): string {
  if (name === SAMPLES) {
    const { sweep, runs } = document;
    const point = sweep && labelsOf(sweep)[runs.indexOf(run)];
    const place = point ? `These are at ${sweep.labels ? "" : `${sweep.param}=`}${point}. ` : "";
    return run.summariesOnly
      ? "This result has no samples."
      : `${place}A hollow dot is a sample beyond the end of the axis.`;
  }
  if (isOnLines(document, document.runs.indexOf(run)))
    return `${interval ? "A band is the 95% interval. " : ""}Lines that coincide are drawn a little apart.`;
  if (!interval) return "";
  const samples =
    name === "time" && !run.summariesOnly ? `, and each ${logScale ? "small " : ""}dot a sample` : "";
  return `A ${logScale ? "dot" : "bar"}'s line is its 95% interval${samples}.`;
}
