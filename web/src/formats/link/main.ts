// The chunk that reads a stranger's link.
import type { ResultDocument } from "../../go-types.gen";
import { decodeLink } from "./decode";
import { splitValid } from "./validate";

/** Returns the single results in a link, or throws an error that says what is wrong with it. */
export async function readLink(text: string): Promise<ResultDocument[]> {
  return splitValid(await decodeLink(text));
}
