import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Run, Scenario } from "../go-types.gen";
import { type Measure, SAMPLES, timeMeasure, viewsOf } from "../results/measures";
import { isOnLines, type Shown } from "../results/shown";
import { Notice } from "../scenario/Notice";
import type { Display } from "../scenario/settings";
import { barsOf } from "./bars";
import { axisValuesOf, hasLogAxis, linesOf } from "./lines";
import { type ChartModule, chartModule } from "./load";
import { tracesOf } from "./samples";

interface ChartProps {
  scenario: Scenario;
  shown: Shown;
  /** The run to draw, unless the chart is of a whole sweep. */
  run: Run;
  display: Display;
}

export function Chart(props: ChartProps): JSX.Element {
  const { scenario, shown, run, display } = props;
  const frame = useRef<HTMLDivElement>(null);
  const plot = chartModule.value.value;
  const measure = viewsOf(scenario).find(({ name }) => name === display.view) ?? timeMeasure(scenario);
  const problem = chartModule.problem.value;
  useEffect(() => void chartModule.tryLoad(), []);

  // A layout effect, so that the chart is drawn before the engine is told to go on.
  useLayoutEffect(() => {
    const element = frame.current;
    if (!element || !plot) return;
    let width: number | undefined;
    const fill = (): void => {
      if (element.clientWidth === width) return;
      width = element.clientWidth;
      element.replaceChildren(draw(plot, props, measure, width));
    };
    fill();
    // In the next frame, since drawing changes the height that is being observed.
    let redraw = 0;
    const observer = new ResizeObserver(() => {
      redraw = requestAnimationFrame(fill);
    });
    observer.observe(element);
    return () => {
      observer.disconnect();
      cancelAnimationFrame(redraw);
    };
  }, [plot, shown, run, display.view, display.logScale, display.logAxis]);

  return (
    <figure class="chart">
      {!plot && problem && <Notice actions={{ "Fetch it again": chartModule.tryLoad }}>{problem}</Notice>}
      <div ref={frame} role="img" aria-label={`Chart: ${measure.label}. The table has its figures.`} />
      <figcaption class="muted">
        {measure.caption} {keyTo(measure, shown, run)}
      </figcaption>
    </figure>
  );
}

function draw(
  plot: ChartModule,
  { shown, run, display }: ChartProps,
  measure: Measure,
  width: number,
): Element {
  const { document, warmUpNs } = shown;
  const options = { width, unit: measure.unit, logScale: display.logScale };
  if (measure.name === SAMPLES) return plot.drawSamples(tracesOf(run), width);
  const { runs, sweep } = document;
  if (!sweep || !isOnLines(document, runs.indexOf(run)))
    return plot.drawBars(barsOf(run, measure, warmUpNs), options);
  const axis = { param: sweep.param, values: axisValuesOf(sweep) };
  return plot.drawLines(linesOf(runs, sweep, measure, run), axis, {
    ...options,
    logAxis: hasLogAxis(sweep, display.logAxis),
  });
}

function keyTo({ name, interval }: Measure, { document }: Shown, run: Run): string {
  if (name === SAMPLES) return "A hollow dot lies beyond its row.";
  if (!interval) return "";
  if (isOnLines(document, document.runs.indexOf(run))) return "A band is the 95% interval.";
  return `A bar's line is its 95% interval${name === "time" ? ", and each dot a sample" : ""}.`;
}
