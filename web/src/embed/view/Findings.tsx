import type { JSX } from "preact";
import type { NativeRatios } from "../../go-types.gen";
import { isWasm } from "../../model/describe";
import { SAMPLES, timeMeasure, viewsOf } from "../../model/measures";
import { ChangeChart } from "../../results/chart/ChangeChart";
import { Sentence } from "../../results/Sentence";
import { displayOf, scenarioOf } from "../../settings/declared";
import type { Query } from "../../site/route";
import { Bars, ColumnHead } from "./Bars";
import { answerOf, barRuns, type Column, lineRun, nativeColumn } from "./columns";
import { Lines } from "./Lines";
import type { Setup } from "./setup";

interface FindingsProps {
  setup: Setup;
  columns: Column[];
  latest: Column;
  query: Query;
  recorded?: NativeRatios[];
}

/** The chart, the answer and the small print. */
export function Findings({ setup, columns, latest, query, recorded }: FindingsProps): JSX.Element {
  const scenario =
    setup.scenario && !setup.source ? setup.scenario : scenarioOf(latest.document, setup.scenario);
  const display = displayOf(scenario, query);
  const measure =
    viewsOf(scenario, latest.document.runs).find(({ name }) => name === display.view && name !== SAMPLES) ??
    timeMeasure(scenario);
  const paired = columns.filter(({ document }) => document.against);
  const withBars = columns.filter((column) => !paired.includes(column) && barRuns(column).length > 0);
  const areWasm = columns.every(({ document }) => isWasm(document.runs[0]?.machine));
  const [run] = barRuns(latest);
  const native = run && areWasm && measure.interval ? nativeColumn(run, recorded) : undefined;
  const answered = [...columns].reverse().find((column) => answerOf(column, measure.name));
  const smallPrint = [
    paired.length > 0
      ? "Change in time from the old version, with its 95% interval; left of zero is faster."
      : measure.caption,
    withBars.length + Number(columns.some(lineRun)) > 0 && display.logScale && "Log scale.",
    columns.length > 1 && "Each result has its own scale.",
    native
      ? `Native: ratios recorded in native Go${native.settings.length > 0 ? `, with ${native.settings.join(", ")}` : ""}.`
      : "Run measures WebAssembly, which native Go may rank differently.",
  ];
  return (
    <>
      {columns.some(lineRun) && <Lines columns={columns} measure={measure} display={display} />}
      {paired.length > 0 && (
        <div class="line-charts">
          {paired.map((column) => (
            <div key={column.name}>
              <ColumnHead column={column} />
              <ChangeChart document={column.document} isLive={column.warmUpNs !== undefined} isInDemo />
            </div>
          ))}
        </div>
      )}
      {withBars.length > 0 && (
        <Bars columns={withBars} measure={measure} logScale={display.logScale} native={native} />
      )}
      <p class="answer" aria-live="polite">
        {answered && (
          <>
            <strong>{answered.name}:</strong>{" "}
            <Sentence text={answerOf(answered, measure.name) ?? ""} scenario={scenario} />
          </>
        )}
      </p>
      <p class="small-print">{smallPrint.filter(Boolean).join(" ")}</p>
    </>
  );
}
