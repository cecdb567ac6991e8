// The address holds a sweep as `sweep=NAME`, `sweep=NAME:a,b,c` or `sweep=none`. Go checks it again.
import type { Param, Scenario, Sweep } from "../go-types.gen";
import { choice, type Field, readField } from "./field";

export const NO_SWEEP = "none";
const MAX_POINTS = 24;
/** A list that was split at its commas has these where a count had its thousands grouped. */
const STRAY_THOUSANDS = /^0\d\d$/;

/** The list of values that stands in for the swept parameter's own control. */
export interface SweptField extends Field {
  /** Checked, and in the order that they run in. Absent while there is a problem. */
  values?: string[];
}

export function sweepText(sweep: Sweep | undefined): string {
  if (!sweep) return NO_SWEEP;
  return sweep.values ? `${sweep.param}:${sweep.values.join(",")}` : sweep.param;
}

export function readSweep(scenario: Scenario, text: string): { chooser: Field; swept?: SweptField } {
  const [name = "", ...rest] = text.split(":");
  const names = [NO_SWEEP, ...scenario.params.map((param) => param.name)];
  const help = "Run once for each of several values of one parameter, and draw a line for each variant.";
  const opening = sweepText(scenario.opens.sweep);
  const chooser = readField(choice("sweep", "Sweep", names, opening, help), { sweep: name });
  const param = scenario.params.find((param) => param.name === chooser.value);
  if (!param) return { chooser };
  const list = rest.length > 0 ? rest.join(":") : param.sweep.join(", ");
  return { chooser, swept: { param, text: list, ...readValues(param, list) } };
}

function readValues(param: Param, list: string): Pick<SweptField, "values" | "problem"> {
  const texts = list.split(",").map((text) => text.trim());
  if (texts.some((text) => STRAY_THOUSANDS.test(text))) {
    return { problem: "Commas part the values, so write a thousand as 1000 or 1k." };
  }
  const values: string[] = [];
  for (const text of texts.filter(Boolean)) {
    const { value, problem } = readField(param, { [param.name]: text });
    if (value === undefined) return { problem };
    if (values.includes(value)) return { problem: `${value} is listed twice.` };
    values.push(value);
  }
  if (values.length < 2 || values.length > MAX_POINTS) {
    return { problem: `A sweep takes from 2 to ${MAX_POINTS} values, parted by commas.` };
  }
  return { values: areNumbers(values) ? values.sort((a, b) => Number(a) - Number(b)) : values };
}

export function areNumbers(values: string[]): boolean {
  return values.every((value) => /^-?\d+$/.test(value));
}
