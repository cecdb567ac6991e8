import type { JSX } from "preact";
import type { Opening } from "../embed/dialog/choices";
import { EmbedButton } from "../embed/EmbedButton";
import { compared } from "../formats/history/collection";
import type { ResultDocument } from "../go-types.gen";
import { isBusy } from "../run/activity";
import type { Bench } from "../run/bench";
import { navigate } from "../site/address";
import { compareHash } from "../site/route";
import { ShareBar } from "./ShareBar";

interface OwnResultProps {
  bench: Bench;
  codeAlone?: ResultDocument;
  /** What the dialog for embedding opens with. */
  embed: Opening;
}

/** What a visitor can do with a bench's result. */
export function OwnResult({ bench, codeAlone, embed }: OwnResultProps): JSX.Element | null {
  const document = bench.result.value?.document;
  if (isBusy(bench.activity.value)) return null;
  if (!document && !codeAlone) {
    return (
      <div class="toolbar">
        <EmbedButton opening={embed} />
      </div>
    );
  }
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
        onWords={(words) => bench.retitle(words)}
      >
        <EmbedButton opening={{ ...embed, inBothPlaces: bench.inBothPlaces.value }} />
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
