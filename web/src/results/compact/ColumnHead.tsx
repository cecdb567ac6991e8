import type { ComponentChildren, JSX } from "preact";
import { describePlace, nameMachine } from "../../model/describe";
import { sharedMachine } from "../../model/names";
import { type Column, titleOf } from "./column";

/** A line of the key. Its children are the sample of its bars or lines. */
export function ColumnHead({
  column,
  children,
}: {
  column: Column;
  children: ComponentChildren;
}): JSX.Element {
  const machine = sharedMachine(column.document.runs);
  const described =
    machine && nameMachine({ ...machine, runtime: machine.runtime === "native" ? "" : machine.runtime });
  return (
    <span class="column-head">
      {children}
      <span>
        <strong>{titleOf(column)}</strong> {describePlace(machine)}
      </span>{" "}
      <small title={described}>{described}</small>
    </span>
  );
}
