import type { JSX } from "preact";
import type { Run, Scenario } from "../go-types.gen";
import { TableFrame } from "../ui/TableFrame";
import { columnsOf } from "./columns";

export function Table({ scenario, run }: { scenario: Scenario; run: Run }): JSX.Element {
  const columns = columnsOf(scenario, run);
  return (
    <>
      <TableFrame label="Table of results">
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
              {variant.error || variant.skipped ? (
                <td class={variant.error ? "reason problem" : "reason muted"} colSpan={columns.length}>
                  {variant.error ? `Failed: ${variant.error}` : `Skipped: ${variant.skipped}`}
                </td>
              ) : (
                columns.map(({ heading, cell }) => <td key={heading}>{cell(variant) ?? "–"}</td>)
              )}
            </tr>
          ))}
        </tbody>
      </TableFrame>
      <details class="legend">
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
