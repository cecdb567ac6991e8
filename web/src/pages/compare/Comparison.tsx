import type { JSX } from "preact";
import type { Outcome } from "../../formats/history/collection";
import type { MachineTable, ResultDocument } from "../../go-types.gen";
import { alertLinesOf } from "../../model/alerts";
import { isWasm } from "../../model/describe";
import { matching } from "../../model/drawable";
import { describeMachine, sharedMachine } from "../../model/names";
import { formatRatio, formatTime } from "../../model/units";
import { isSuite, ONE_THREAD, withReach } from "../../model/variants";
import { Figure } from "../../results/chart/Figure";
import { MachineChart } from "../../results/chart/MachineChart";
import { SentenceList } from "../../results/Sentence";
import type { SetQuery } from "../../site/address";
import type { Query } from "../../site/route";
import { Chooser } from "../../ui/Chooser";
import { Notice } from "../../ui/Notice";
import { TableFrame } from "../../ui/TableFrame";
import { Tick } from "../../ui/Tick";
import { BeforeAndAfter } from "./BeforeAndAfter";

export interface ViewProps {
  query: Query;
  set: SetQuery;
  /** Only the rows whose name has this. */
  filter: string;
}

interface ComparisonProps extends ViewProps {
  outcome: Outcome;
  onSwap(first: number, second: number): void;
}

export function Comparison({ outcome, onSwap, ...view }: ComparisonProps): JSX.Element | null {
  const { comparison, results = [], changeGrids = [] } = outcome;
  if (!comparison) return null;
  const { names, differences, twoMachines, tables = [], changes = [], summary } = comparison;
  return (
    <>
      {differences && (
        <section class="notice" aria-label="What differs">
          <SentenceList texts={differences} label="Differences" />
        </section>
      )}
      {twoMachines && (
        <Notice isNeutral actions={{ "Show them as before and after": () => view.set("machines", "one") }}>
          {twoMachines.join(" ")}
        </Notice>
      )}
      {tables.length > 0 && <AcrossMachines tables={tables} names={names} results={results} {...view} />}
      {changes.length > 0 && (
        <BeforeAndAfter
          comparison={comparison}
          results={results}
          grids={changeGrids}
          onSwap={onSwap}
          {...view}
        />
      )}
      {changes.length === 0 && summary && <p class="answer">{summary}</p>}
      {tables.length + changes.length === 0 && !differences && !twoMachines && !summary && (
        <p class="notice">No two of these measure the same thing, so there is nothing to set side by side.</p>
      )}
    </>
  );
}

interface AcrossProps extends ViewProps {
  tables: MachineTable[];
  names: string[];
  results: ResultDocument[];
  heading?: string;
  /** It stands under the table. */
  children?: JSX.Element;
}

export function AcrossMachines(props: AcrossProps): JSX.Element | null {
  const { tables, names, results, query, set, filter, heading = "Across machines" } = props;
  const table = tables[Number(query.table)] ?? tables[0];
  if (!table) return null;
  const isAbsolute = query.show === "times" || isSuite(table);
  const rows = matching(table.rows, filter);
  const machines = table.results.map((at) => sharedMachine(results[at]?.runs ?? []));
  const columns = table.results.map((at, index) => ({
    name: names[at] ?? "",
    isWasm: isWasm(machines[index]),
  }));
  const meaning = isAbsolute
    ? "Time per operation; less is faster."
    : `Time divided by that of ${table.baseline} on the same machine; under 1 is faster.`;
  const described = machines
    .slice(0, 8)
    .flatMap((machine, at) => (machine ? [`${columns[at]?.name}: ${describeMachine(machine)}`] : []));
  return (
    <section class="results" aria-label={heading}>
      <div class="section-head">
        <h2>{heading}</h2>
        <Chooser
          label="Table"
          options={tables.map(({ title }) => title)}
          chosen={tables.indexOf(table)}
          onChoose={(at) => set("table", `${at}`)}
        />
      </div>
      <div class="panel">
        <p class="answer">{table.answer}</p>
        {!isSuite(table) && !table.isOfChanges && (
          <div class="view-options">
            <label>
              Ratios to{" "}
              <select
                value={table.baseline}
                onChange={({ currentTarget }) => set("baseline", currentTarget.value)}
              >
                {[...new Set([...rows.map(({ id }) => id), table.baseline])].map((id) => (
                  <option key={id}>{id}</option>
                ))}
              </select>
            </label>
            <Tick
              label="Absolute times"
              on={isAbsolute}
              set={(on) => set("show", on ? "times" : undefined)}
            />
          </div>
        )}
        <Figure
          label="each variant on each machine"
          caption={meaning}
          picture={() => ({
            name: "benchpad-machines",
            alerts: table.results.flatMap((at) => (results[at] ? alertLinesOf(results[at], names[at]) : [])),
            headline: table.answer,
            notes: [table.title, ...described],
          })}
          draw={(width) => <MachineChart {...{ rows, columns, isAbsolute, width }} />}
        />
        {table.flips && table.flips.length > 1 && (
          <SentenceList texts={table.flips} label="Where the ranking flips" />
        )}
      </div>
      <TableFrame label="Table of variants by machines">
        <thead>
          <tr>
            <th scope="col">Variant</th>
            {columns.map(({ name, isWasm }) => (
              <th key={name} scope="col">
                {name} <small>{isWasm ? "WebAssembly" : "native Go"}</small>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ id, cells }) => (
            <tr key={id}>
              <th scope="row">
                <code>{id}</code>
              </th>
              {cells.map(({ timeNs, ratio, verdict, oneThread, ...ends }, at) => (
                <td key={at} data-verdict={isSuite(table) || oneThread ? undefined : verdict}>
                  {isAbsolute
                    ? timeNs && formatTime(timeNs)
                    : ratio &&
                      (verdict ? `${formatRatio(ratio)}× · ${withReach(verdict, ends)}` : "baseline")}
                  {!(isAbsolute ? timeNs : ratio) && "–"}
                  {oneThread && ` · ${ONE_THREAD}`}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </TableFrame>
      {props.children}
    </section>
  );
}
