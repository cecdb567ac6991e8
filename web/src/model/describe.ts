import type { Machine, ResultDocument } from "../go-types.gen";
import { describeMachine, joinKnown, sharedMachine } from "./names";

export function isWasm(machine: Machine | undefined): boolean {
  return machine?.goarch === "wasm";
}

/** Ends a phrase such as "time per event". */
export function describePlace(machine: Machine | undefined): string {
  return isWasm(machine) ? "in WebAssembly" : "in native Go";
}

export function nameMachine(machine: Machine): string {
  return joinKnown(": ", machine.label, describeMachine(machine));
}

export function nameMachineOf({ runs }: ResultDocument): string {
  const machine = sharedMachine(runs);
  return machine ? nameMachine(machine) : "";
}

/** The scenario or file, and its parameters. */
export function describeSubject({
  runs: [run],
  sweep,
  source,
  against,
}: Omit<ResultDocument, "format">): string {
  if (!run) return joinKnown(", ", ...(source?.files ?? []).map(({ name }) => name));
  const params = Object.entries(run.params).map(
    ([name, value]) => `${name}=${name === sweep?.param ? [...new Set(sweep.values)].slice(0, 24) : value}`,
  );
  return joinKnown(
    " ",
    run.scenario,
    source?.scenario && source.files?.length ? "(edited)" : "",
    ...params,
    against ? "(before and after)" : "",
  );
}

export function describePairs(pairs: Record<string, string> = {}): string {
  return Object.entries(pairs)
    .map((pair) => pair.join("="))
    .join(" ");
}

export function describeDate({ runs }: ResultDocument): string {
  return formatDate(runs[0]?.startedAt ?? "", "short");
}

export function formatDate(text: string, timeStyle: "short" | "medium"): string {
  const date = new Date(text);
  return Number.isNaN(+date) ? "" : date.toLocaleString(undefined, { dateStyle: "medium", timeStyle });
}
