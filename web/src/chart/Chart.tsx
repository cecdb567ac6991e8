import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Run } from "../go-types.gen";
import { barsOf } from "./bars";
import { chartModule } from "./load";

interface ChartProps {
  run: Run;
  warmUpNs?: Record<string, number>;
  logScale: boolean;
  operation: string;
}

export function Chart({ run, warmUpNs, logScale, operation }: ChartProps): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const plot = chartModule.value;

  // A layout effect, so that the chart is drawn before the engine is told to go on.
  useLayoutEffect(() => {
    const element = frame.current;
    if (!element || !plot) return;
    let width: number | undefined;
    const draw = (): void => {
      if (element.clientWidth === width) return;
      width = element.clientWidth;
      element.replaceChildren(plot.drawBars(barsOf(run, warmUpNs), { width, logScale }));
    };
    draw();
    // In the next frame, since drawing changes the height that is being observed.
    let redraw = 0;
    const observer = new ResizeObserver(() => {
      redraw = requestAnimationFrame(draw);
    });
    observer.observe(element);
    return () => {
      observer.disconnect();
      cancelAnimationFrame(redraw);
    };
  }, [plot, run, warmUpNs, logScale]);

  return (
    <figure class="chart">
      <div
        ref={frame}
        role="img"
        aria-label={`Bar chart of time per ${operation}. The table has its figures.`}
      />
      <figcaption class="muted">
        Time per {operation}; shorter is faster. A bar is the median, its line the 95% interval, and each dot
        a sample.
      </figcaption>
    </figure>
  );
}
