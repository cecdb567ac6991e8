import type { JSX } from "preact";
import type { Run, Scenario } from "../go-types.gen";
import { columnsOf } from "./columns";

export function Table({ scenario, run }: { scenario: Scenario; run: Run }): JSX.Element {
  const columns = columnsOf(scenario, run);
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: A keyboard must be able to scroll it. */}
      <section class="table-frame" tabIndex={0} aria-label="Table of results">
        <table>
          <thead>
            <tr>
              <th scope="col">Variant</th>
              {columns.map(({ heading, legend }) => (
                <th key={heading} scope="col" title={legend}>
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {run.variants.map((variant) => (
              <tr key={variant.id}>
                <th scope="row">
                  <code>{variant.id}</code>
                </th>
                {variant.error ? (
                  <td class="problem" colSpan={columns.length}>
                    Failed: {variant.error}
                  </td>
                ) : (
                  columns.map(({ heading, cell }) => <td key={heading}>{cell(variant) ?? "–"}</td>)
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <details class="legend" open>
        <summary>What the columns mean</summary>
        <dl class="terms">
          {columns.map(({ heading, legend }) => (
            <div key={heading}>
              <dt>{heading}</dt>
              <dd>{legend}</dd>
            </div>
          ))}
        </dl>
      </details>
    </>
  );
}
