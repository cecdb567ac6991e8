import type { JSX } from "preact";
import { navigate } from "../app/address";
import { compareHash } from "../app/route";
import { compared } from "../compare/collection";
import type { ResultDocument } from "../go-types.gen";
import type { Bench } from "../scenario/bench";
import { ShareBar } from "./ShareBar";

/** What a visitor can do with a bench's result. */
export function OwnResult({
  bench,
  codeAlone,
}: {
  bench: Bench;
  codeAlone?: ResultDocument;
}): JSX.Element | null {
  const document = bench.result.value?.document;
  if (bench.activity.value.state === "running" || (!document && !codeAlone)) return null;
  const compare = (own: ResultDocument): void => {
    compared.add([{ document: own, historyId: bench.historyId }]);
    navigate(compareHash());
  };
  return (
    <>
      <Unsaved bench={bench} />
      <ShareBar
        results={document ? [document] : []}
        codeAlone={codeAlone}
        onLabel={(_, label) => bench.relabel(label)}
      >
        {document && (
          <button type="button" onClick={() => compare(document)}>
            Add to Compare
          </button>
        )}
      </ShareBar>
    </>
  );
}

export function Unsaved({ bench }: { bench: Bench }): JSX.Element | null {
  return bench.isUnsaved.value ? (
    <p class="notice" role="alert">
      This run was not saved in the history, since the browser's storage is full or blocked. Export it to keep
      it.
    </p>
  ) : null;
}
