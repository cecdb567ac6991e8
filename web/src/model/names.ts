// How a machine and a benchmark are named. Links and demos are drawn with no WebAssembly, so these repeat
// a few lines of internal/result. Both sides are tested on its testdata/names.json.

import type { Machine, Run } from "../go-types.gen";

export const joinKnown = (separator: string, ...parts: (string | number | undefined)[]): string =>
  parts.filter(Boolean).join(separator);

/** All that is known, except the label. */
export function describeMachine(m: Machine): string {
  const cores = joinKnown(
    ", ",
    m.cores && `${m.cores} cores`,
    m.procs !== m.cores && m.procs ? `GOMAXPROCS ${m.procs}` : "",
  );
  const [system, target] = [joinKnown(" ", m.os, m.arch), joinKnown("/", m.goos, m.goarch)];
  return joinKnown(", ", m.runtime, system, m.cpu, cores, target, m.goVersion) || "not described";
}

/** The machine of all the runs, without what a sweep varies: GOMAXPROCS, or Go's version. */
export function sharedMachine([first, ...others]: Run[]): Machine | undefined {
  if (!first) return undefined;
  const { machine } = first;
  const varies = (key: keyof Machine) => others.some((run) => run.machine[key] !== machine[key]);
  return { ...machine, ...(varies("procs") && { procs: 0 }), ...(varies("goVersion") && { goVersion: "" }) };
}

/** Takes these keys' key=value parts off a benchmark's name. */
export function stemOf(id: string, keys: string[]): string {
  return id
    .split("/")
    .filter((part) => !keys.some((key) => part.startsWith(`${key}=`)))
    .join("/");
}

/** Whether one of the names is this variant's, or that of a parent benchmark. */
export function isNamed(run: Run, id: string, names: string[]): boolean {
  return names.some((name) => name === id || name === nameIn(run, id) || id.startsWith(`${name}/`));
}

/** The name that a variant has in every run of a document. */
export function nameIn(run: Run, id: string): string {
  let [first = "", ...subs] = stemOf(id, Object.keys(run.params)).split("/");
  for (const part of run.case?.split("/") ?? []) {
    if (subs.includes(part)) subs.splice(subs.indexOf(part), 1);
    else if (first.endsWith(part)) first = first.slice(0, -part.length) || first;
  }
  return [first, ...subs].join("/");
}
