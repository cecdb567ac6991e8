import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../errors";
import type { Run, Scenario } from "../go-types.gen";
import { type Measure, SAMPLES, timeMeasure, viewsOf } from "../results/measures";
import { type Shown, variantIdsOf } from "../results/shown";
import { Notice } from "../scenario/Notice";
import type { Display } from "../scenario/settings";
import { barsOf } from "./bars";
import { hasLogAxis, linesOf } from "./lines";
import { chartModule, loadChart } from "./load";
import { tracesOf } from "./samples";

interface ChartProps {
  scenario: Scenario;
  shown: Shown;
  /** The run to draw, unless the chart is of a whole sweep. */
  run: Run;
  display: Display;
}

type PlotModule = NonNullable<typeof chartModule.value>;

export function Chart(props: ChartProps): JSX.Element {
  const { scenario, shown, run, display } = props;
  const frame = useRef<HTMLDivElement>(null);
  const plot = chartModule.value;
  const measure = viewsOf(scenario).find(({ name }) => name === display.view) ?? timeMeasure(scenario);
  const [problem, setProblem] = useState<string>();
  const load = (): void => void loadChart().catch((error) => setProblem(messageOf(error)));
  useEffect(load, []);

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
      {!plot && problem && <Notice actions={{ "Fetch it again": load }}>{problem}</Notice>}
      <div ref={frame} role="img" aria-label={`Chart: ${measure.label}. The table has its figures.`} />
      <figcaption class="muted">
        {measure.caption} {keyTo(measure, shown)}
      </figcaption>
    </figure>
  );
}

function draw(
  plot: PlotModule,
  { scenario, shown, run, display }: ChartProps,
  measure: Measure,
  width: number,
): Element {
  const { document, warmUpNs } = shown;
  const options = { width, unit: measure.unit, logScale: display.logScale };
  if (measure.name === SAMPLES) return plot.drawSamples(tracesOf(run), width);
  if (!document.sweep) return plot.drawBars(barsOf(run, measure, warmUpNs), options);
  const lines = linesOf(document, variantIdsOf(scenario, document), measure, run.baseline);
  return plot.drawLines(lines, document.sweep, {
    ...options,
    logAxis: hasLogAxis(document.sweep, display.logAxis),
  });
}

function keyTo({ name, interval }: Measure, { document }: Shown): string {
  if (name === SAMPLES) return "A hollow dot lies beyond its row.";
  if (!interval) return "";
  if (document.sweep) return "A band is the 95% interval.";
  return `A bar's line is its 95% interval${name === "time" ? ", and each dot a sample" : ""}.`;
}
