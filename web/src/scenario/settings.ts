import type { Query } from "../app/route";
import type { DeclaredVariant, Job, Mode, Param, Run, Scenario } from "../go-types.gen";
import { formatCount } from "../results/units";
import { type Parsed, parseCount } from "./count";

/** The page's own settings share the address with the scenario's, so no scenario may use these names. */
const MODE: Param = {
  name: "mode",
  label: "Mode",
  default: "default",
  options: ["quick", "default", "thorough"] satisfies Mode[],
  help: "Quick is a rough look. Thorough takes about half a minute.",
};
const SCALE: Param = {
  name: "scale",
  label: "Scale",
  default: "linear",
  options: ["linear", "log"],
  help: "",
};

/** One control's state. */
export interface Field {
  param: Param;
  text: string;
  /** The checked value, in the form that Go prints it. */
  value?: string;
  problem?: string;
}

/** All that the address says about a scenario. */
export interface Settings {
  fields: Field[];
  /** Problems that no control can show, by the name that causes them. */
  strays: Map<string, string>;
  variants: DeclaredVariant[];
  baseline?: string;
  logScale: boolean;
  /** Absent while anything is wrong. */
  job?: Job;
}

export function readSettings(scenario: Scenario, query: Query): Settings {
  const paramFields = scenario.params.map((param) => readField(param, query));
  const mode = readField(MODE, query);
  const scale = readField(SCALE, query);
  const baseline = readField(baselineParam(scenario), query);

  const strays = new Map<string, string>();
  const known = [...paramFields, mode, scale, baseline].map(({ param }) => param.name);
  for (const name of Object.keys(query).filter((name) => !known.includes(name))) {
    const names = scenario.params.map((param) => param.name).join(", ");
    strays.set(name, `Unknown parameter “${name}”: ${scenario.id} has ${names}.`);
  }
  for (const { param, problem } of [scale, baseline]) {
    if (problem) strays.set(param.name, `${param.label} ${problem}`);
  }

  const values = Object.fromEntries(
    paramFields.map(({ param, value }) => [param.name, value ?? param.default]),
  );
  const variants = scenario.variants.filter(({ only = {} }) =>
    Object.entries(only).every(([name, allowed]) => allowed.includes(values[name] ?? "")),
  );
  const fields = [...paramFields, mode];
  const chosenBaseline = query.baseline === undefined ? undefined : baseline.value;
  const job: Job = {
    scenario: scenario.id,
    settings: values,
    mode: mode.value as Mode,
    // A chosen baseline that these parameters leave out gives way to the first variant.
    baseline: variants.find(({ id }) => id === chosenBaseline)?.id,
  };
  return {
    fields,
    strays,
    variants,
    baseline: chosenBaseline,
    logScale: scale.value === "log",
    job: strays.size === 0 && fields.every(({ problem }) => !problem) ? job : undefined,
  };
}

/** Names the settings that differ from those of a run, with the values that the run had. */
export function changedSince(run: Run, { fields }: Settings): string[] {
  const measured: Run["params"] = { ...run.params, [MODE.name]: run.mode ?? MODE.default };
  return fields
    .filter(({ param, value }) => value !== String(measured[param.name]))
    .map(({ param }) => `${param.name}=${measured[param.name]}`);
}

function allowedValues({ range, options = [] }: Param): string {
  return range
    ? `a whole number from ${formatCount(range.min)} to ${formatCount(range.max)}`
    : `one of ${options.join(", ")}`;
}

export function defaultText(param: Param): string {
  return param.range ? formatCount(Number(param.default)) : param.default;
}

function baselineParam({ variants }: Scenario): Param {
  const options = variants.map(({ id }) => id);
  return { name: "baseline", label: "Baseline", default: options[0] ?? "", options, help: "" };
}

function readField(param: Param, query: Query): Field {
  const text = query[param.name] ?? defaultText(param);
  const parsed = parseValue(param, text);
  if ("value" in parsed) return { param, text, value: parsed.value };
  return { param, text, problem: `“${text}” ${parsed.problem}; use ${allowedValues(param)}.` };
}

function parseValue({ range, options = [] }: Param, text: string): Parsed<string> {
  if (!range) {
    const value = options.find((option) => option.toLowerCase() === text.trim().toLowerCase());
    return value === undefined ? { problem: "is not an option" } : { value };
  }
  const count = parseCount(text);
  if ("problem" in count) return count;
  const inRange = count.value >= range.min && count.value <= range.max;
  return inRange ? { value: String(count.value) } : { problem: "is out of range" };
}
