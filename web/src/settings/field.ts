import type { Param } from "../go-types.gen";
import { formatCount } from "../model/units";
import type { Query } from "../site/route";
import { type Parsed, parseCount } from "./count";

/** One control's state. */
export interface Field {
  param: Param;
  text: string;
  /** The checked value, in the form that Go prints it. */
  value?: string;
  problem?: string;
  /** The values of a slider, in rising order. */
  stops?: number[];
  /** Keeps its ids apart from those of the same control elsewhere in the page. */
  scope?: string;
}

/** Declares one of the page's own settings as if it were a scenario's. */
export function choice(name: string, label: string, options: string[], first = options[0], help = ""): Param {
  return { name, label, options, default: first ?? "", help, sweep: [] };
}

export function defaultText(param: Param): string {
  return param.range ? formatCount(Number(param.default)) : param.default;
}

export function readField(param: Param, query: Query): Field {
  const text = query[param.name] ?? defaultText(param);
  const parsed = parseValue(param, text);
  if ("value" in parsed) return { param, text, value: parsed.value };
  return { param, text, problem: `“${text}” ${parsed.problem}; use ${allowedValues(param)}.` };
}

function allowedValues({ range, options = [] }: Param): string {
  return range
    ? `a whole number from ${formatCount(range.min)} to ${formatCount(range.max)}`
    : `one of ${options.join(", ")}`;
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
