// The pool's own bundle, which only a reader with a hub downloads.
import { render } from "preact";
import { messageOf } from "../../errors";
import { askFormats } from "../../formats/formats";
import type { ResultDocument } from "../../go-types.gen";
import { assets, urlOf } from "../../site/assets";
import { Notice } from "../../ui/Notice";
import { entryOf } from "./entry";
import { Pool } from "./Pool";

document.head.append(
  Object.assign(document.createElement("link"), { rel: "stylesheet", href: urlOf(assets.poolStyle) }),
);

/** Only Go works out a digest. */
async function withDigests(document: ResultDocument, stop: AbortSignal): Promise<ResultDocument> {
  if (![document.source, document.against?.source].some((source) => source?.files?.length && !source.digest))
    return document;
  const { results: [complete] = [], error } = await askFormats({ results: [document], compare: true }, stop);
  if (!complete) throw new Error(error);
  return complete;
}

/** Fills an element until `stop` is aborted. */
export async function showPool(
  root: Element,
  hub: string,
  document: ResultDocument,
  isOwn: boolean,
  stop: AbortSignal,
): Promise<void> {
  stop.addEventListener("abort", () => render(null, root));
  const view = await withDigests(document, stop).then(
    (complete) => {
      const entry = entryOf(complete);
      const settings = Object.entries(complete.runs[0]?.params ?? {})
        .flatMap(([name, value]) => (name === complete.sweep?.param ? [] : `${name}=${value}`))
        .join(", ");
      return typeof entry === "string" ? (
        <p class="muted">{entry}</p>
      ) : (
        <Pool {...{ hub, entry, settings, isOwn }} />
      );
    },
    (error) => <Notice>{messageOf(error)}</Notice>,
  );
  if (!stop.aborted) render(view, root);
}
