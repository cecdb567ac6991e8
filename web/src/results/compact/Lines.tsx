import type { JSX } from "preact";
import type { SweepResult } from "../../go-types.gen";
import type { Measure } from "../../model/measures";
import { formatCount } from "../../model/units";
import type { Display } from "../../settings/settings";
import { areNumbers } from "../../settings/sweep";
import { domainUpTo, tickLabel, ticksOf } from "../chart/axis";
import {
  axisNumbersOf,
  axisValuesOf,
  hasLogAxis,
  type Line,
  liftsOf,
  linesOf,
  placesOf,
} from "../chart/lines";
import { colourOf } from "../chart/symbols";
import { ColumnHead } from "./ColumnHead";
import { type Column, lineRun } from "./column";

const HEIGHT = 180;
/** The latest result is solid. */
const DASHES = ["none", "6 4", "2 3", "8 3 2 3", "1 6"];
/** A label takes about this share of a phone's axis. */
const LABEL_SHARE = 0.24;

interface LinesProps {
  columns: Column[];
  measure: Measure;
  display: Display;
  /** The value of the swept setting to point out. */
  marked?: string;
  alternative: string;
}

/** The sweeps of several results in one chart, with no library. A variant has a colour, and a result a dash. */
export function Lines({ columns, measure, display, marked, alternative }: LinesProps): JSX.Element {
  const sweep = joinedSweep(columns);
  const values = axisValuesOf(sweep);
  const places = placesOf(axisNumbersOf(sweep), hasLogAxis(sweep, display.logAxis));
  const dashOf = (at: number): string | undefined => DASHES[columns.length - 1 - at];
  const lines = columns.flatMap((column, at) =>
    linesOnAxis(column, measure, values).map((line) => ({ ...line, dash: dashOf(at) })),
  );
  const ids = [...new Set(lines.map(({ id }) => id))];
  const figures = lines.flatMap(({ points }) => points.map(({ value }) => value));
  const [start, end] = domainUpTo(1.05 * Math.max(0, ...figures), figures, display.logScale);
  const x = (at: number): string => `${2 + 92 * (places[at] ?? 0)}%`;
  const y = (value: number): number =>
    HEIGHT *
    (1 -
      Math.min(
        1,
        Math.max(0, display.logScale ? Math.log(value / start) / Math.log(end / start) : value / end),
      ));
  const lifts = liftsOf(lines, y);
  let free = Infinity;
  const labelled = [...places.keys()].reverse().filter((at) => {
    const fits = free - (places[at] ?? 0) >= LABEL_SHARE;
    if (fits) free = places[at] ?? 0;
    return fits;
  });
  const markedAt = values.indexOf(marked ?? "");
  return (
    <div class="line-chart">
      {columns.map((column, at) => (
        <ColumnHead key={at} column={column}>
          <svg class="swatch" aria-hidden="true">
            <line
              x2="100%"
              y1="50%"
              y2="50%"
              stroke="currentColor"
              stroke-width="2"
              stroke-dasharray={dashOf(at)}
            />
          </svg>
        </ColumnHead>
      ))}
      <svg class="plot" role="img" aria-label={`Chart: ${measure.label}. ${alternative}`}>
        {ticksOf([start, end], display.logScale, 4, measure.unit).map((tick) => (
          <g key={tick}>
            <line class="rule" x2="100%" y1={y(tick)} y2={y(tick)} />
            <text x="-6" y={y(tick) + 4} text-anchor="end">
              {tickLabel(tick, measure.unit)}
            </text>
          </g>
        ))}
        {labelled.map((at) => (
          <text key={at} x={x(at)} y={HEIGHT + 16} text-anchor="middle">
            {areNumbers(values) ? formatCount(Number(values[at])) : values[at]}
          </text>
        ))}
        <text x="48%" y={HEIGHT + 32} text-anchor="middle">
          {sweep.param}
        </text>
        {markedAt >= 0 && <line class="marked" x1={x(markedAt)} x2={x(markedAt)} y2={HEIGHT} />}
        {lines.map(({ id, points, dash }, index) => (
          <g
            key={index}
            class="lines"
            style={{ color: colourOf(ids.indexOf(id)) }}
            transform={`translate(0 ${lifts[index]})`}
          >
            {points.map(({ at, value, low = value, high = value }, step) => {
              const last = points[step - 1] ?? { at, value };
              return (
                <g key={at}>
                  <line x1={x(last.at)} y1={y(last.value)} x2={x(at)} y2={y(value)} stroke-dasharray={dash} />
                  <line x1={x(at)} x2={x(at)} y1={y(low)} y2={y(high)} />
                  <circle cx={x(at)} cy={y(value)} r="2" />
                </g>
              );
            })}
          </g>
        ))}
      </svg>
      <p class="line-key">
        {ids.map((id, index) => (
          <code key={id}>
            <i class="swatch" style={{ background: colourOf(index) }} /> {id}
          </code>
        ))}
      </p>
    </div>
  );
}

/** The reader may have measured a value that the author has not. */
function joinedSweep(columns: Column[]): SweepResult {
  const sweeps = columns.flatMap(({ document }) => document.sweep ?? []);
  const values = [...new Set(sweeps.flatMap(axisValuesOf))];
  const numbers: Record<string, number> = Object.assign({}, ...sweeps.map((each) => each.numbers));
  const numberOf = (value: string): number => numbers[value] ?? Number(value);
  return {
    param: sweeps[0]?.param ?? "",
    numbers,
    values: values.sort((a, b) => numberOf(a) - numberOf(b) || 0),
  };
}

function linesOnAxis(column: Column, measure: Measure, axis: string[]): Line[] {
  const { runs, sweep } = column.document;
  const run = lineRun(column);
  if (!run || !sweep) return [];
  const own = axisValuesOf(sweep);
  return linesOf(runs, sweep, measure, run).map(({ id, points }) => ({
    id,
    points: points.map((point) => ({ ...point, at: axis.indexOf(own[point.at] ?? "") })),
  }));
}
