import type { JSX } from "preact";
import { nameMachine } from "../../model/describe";
import type { Measure } from "../../model/measures";
import { FORMATS } from "../../model/units";
import { type Bar, barsOf, domainOf } from "../../results/chart/bars";
import { barRuns, type Column, type NativeColumn, placeOf } from "./columns";

interface BarsProps {
  columns: Column[];
  measure: Measure;
  logScale: boolean;
  native?: NativeColumn;
}

/** A table whose cells are bars, which costs a reader no chart library. Each column has its own scale. */
export function Bars({ columns, measure, logScale, native }: BarsProps): JSX.Element {
  const drawn = columns.map((column) => {
    const bars = barRuns(column).flatMap((run) => barsOf(run, measure, column.warmUpNs));
    return { column, bars, lengthOf: scaleFor(bars, logScale) };
  });
  const ids = [...new Set(drawn.flatMap(({ bars }) => bars.map(({ id }) => id)))];
  const allocates = columns.some((column) =>
    barRuns(column).some((run) => run.variants.some((v) => (v.allocsPerOp ?? 0) >= 0.01)),
  );
  return (
    <table
      class="bar-table"
      data-columns={columns.length}
      data-native={native !== undefined}
      data-asides={allocates}
    >
      <thead>
        <tr>
          <th scope="col">Variant</th>
          {columns.map((column) => (
            <th key={column.name} scope="col">
              <ColumnHead column={column} />
            </th>
          ))}
          {native && (
            <th scope="col" class="native">
              Native
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {ids.map((id) => {
          const ratio = native?.ratios.get(id);
          return (
            <tr key={id}>
              <th scope="row">
                <code>{id}</code>
              </th>
              {drawn.map(({ column, bars, lengthOf }) => (
                <Cell
                  key={column.name}
                  bar={bars.find((bar) => bar.id === id)}
                  lengthOf={lengthOf}
                  hasAside={allocates}
                />
              ))}
              {native && <td class="native">{ratio && FORMATS.ratio(ratio)}</td>}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

export function ColumnHead({ column }: { column: Column }): JSX.Element {
  const machine = column.document.runs[0]?.machine;
  const described =
    machine && nameMachine({ ...machine, runtime: machine.runtime === "native" ? "" : machine.runtime });
  return (
    <span class="column-head">
      <span>
        <strong>{column.name}</strong> {placeOf(column)}
      </span>{" "}
      <small title={described}>{described}</small>
    </span>
  );
}

type Scale = (value: number) => string;

function scaleFor(bars: Bar[], logScale: boolean): Scale {
  const [start, end] = domainOf(
    bars.map((bar) => ({ ...bar, samples: [] })),
    logScale,
  );
  return (value) => {
    const share = logScale ? Math.log(value / start) / Math.log(end / start) : value / end;
    return `${100 * Math.min(1, Math.max(0, share || 0))}%`;
  };
}

function Cell({ bar, lengthOf, hasAside }: { bar?: Bar; lengthOf: Scale; hasAside: boolean }): JSX.Element {
  if (!bar) return <td />;
  const { value, low, high, colour, figure, standing, aside } = bar;
  return (
    <td>
      <div class="cell">
        <div class="figures">
          <strong>{figure}</strong> <span>{standing}</span> {hasAside && <span>{aside}</span>}
        </div>
        <div class="track" aria-hidden="true">
          {value !== undefined && (
            <div class="bar" style={{ width: lengthOf(value), background: `var(--bar-${colour})` }} />
          )}
          {low !== undefined && high !== undefined && (
            <div class="interval" style={{ left: lengthOf(low), right: `calc(100% - ${lengthOf(high)})` }} />
          )}
        </div>
      </div>
    </td>
  );
}
