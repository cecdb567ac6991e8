import { type Schema, Validator } from "@cfworker/json-schema";
import schema from "../../../../docs/result.schema.json";
import type { ResultDocument } from "../../go-types.gen";
import { refuse, split } from "./split";

const validator = new Validator(schema as Schema, "2020-12");

/** Checks a document from elsewhere, and returns its single results. */
export function splitValid(value: unknown): ResultDocument[] {
  const fault = validator.validate(value).errors.pop();
  if (fault) refuse(fault.instanceLocation.slice(2) || "the document", fault.error);
  return split(value as ResultDocument);
}
