import type { Machine, ResultDocument } from "../go-types.gen";

const known = (separator: string, ...parts: (string | number | undefined)[]): string =>
  parts.filter(Boolean).join(separator);

/** All that is known, but for the label. The twin of Describe in internal/result. */
export function describeMachine(m: Machine): string {
  const cores = m.cores ? `${m.cores} cores` : m.procs && `GOMAXPROCS ${m.procs}`;
  const target = known("/", m.goos, m.goarch);
  return (
    known(", ", m.runtime, known(" ", m.os, m.arch), m.cpu, cores, target, m.goVersion) || "not described"
  );
}

export function isWasm(machine: Machine | undefined): boolean {
  return machine?.goarch === "wasm";
}

/** Ends a phrase such as "time per event". */
export function describePlace(machine: Machine | undefined): string {
  return isWasm(machine) ? "in WebAssembly" : "in native Go";
}

export function nameMachine(machine: Machine): string {
  return known(": ", machine.label, describeMachine(machine));
}

/** The scenario or file, and its parameters. */
export function describeSubject({ runs: [run], sweep, source }: Omit<ResultDocument, "format">): string {
  if (!run) return known(", ", ...(source?.files ?? []).map(({ name }) => name));
  const params = Object.entries(run.params).map(
    ([name, value]) => `${name}=${name === sweep?.param ? [...new Set(sweep.values)].slice(0, 24) : value}`,
  );
  return known(" ", run.scenario, source?.scenario && source.files?.length ? "(edited)" : "", ...params);
}

export function describeDate({ runs }: ResultDocument): string {
  const date = new Date(runs[0]?.startedAt ?? "");
  return Number.isNaN(+date)
    ? ""
    : date.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
