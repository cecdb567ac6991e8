import type { JSX } from "preact";
import type { Measure } from "../../model/measures";
import { Figure } from "../../results/chart/Figure";
import { axisValuesOf, hasLogAxis, linesOf } from "../../results/chart/lines";
import type { Display } from "../../settings/settings";
import { ColumnHead } from "./Bars";
import { answerOf, type Column, lineRun } from "./columns";

const PLOT_HEIGHT = 200;

/** A chart for each result that is a sweep. */
export function Lines({
  columns,
  measure,
  display,
}: {
  columns: Column[];
  measure: Measure;
  display: Display;
}): JSX.Element {
  return (
    <div class="line-charts">
      {columns.map((column) => {
        const { runs, sweep } = column.document;
        const run = lineRun(column);
        if (!run || !sweep) return null;
        const axis = { ...sweep, values: axisValuesOf(sweep) };
        const scales = {
          unit: measure.unit,
          logScale: display.logScale,
          logAxis: hasLogAxis(sweep, display.logAxis),
        };
        return (
          <div key={column.name}>
            <ColumnHead column={column} />
            <Figure
              label={`${measure.label}, ${column.name}`}
              caption=""
              alternative={answerOf(column, measure.name) ?? ""}
              draw={(plot, width) =>
                plot.drawLines(linesOf(runs, sweep, measure, run), axis, {
                  ...scales,
                  width,
                  plotHeight: PLOT_HEIGHT,
                })
              }
              inputs={[column]}
            />
          </div>
        );
      })}
    </div>
  );
}
