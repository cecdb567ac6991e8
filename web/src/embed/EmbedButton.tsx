import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Asset } from "../go-types.gen";
import { lazyModule } from "../site/lazy";
import { Notice } from "../ui/Notice";
import type { Opening } from "./dialog/choices";

declare const BUILD_DIALOG: Asset;

const dialogModule = lazyModule<typeof import("./dialog/main")>(BUILD_DIALOG, "the dialog for embedding");

export function EmbedButton({ opening }: { opening: Opening }): JSX.Element {
  const left = useRef(new AbortController());
  useEffect(() => () => left.current.abort(), []);
  const open = (): void =>
    void dialogModule
      .tryLoad()
      .then(() => dialogModule.value.value?.openDialog(opening, left.current.signal));
  return (
    <>
      <button type="button" aria-haspopup="dialog" onClick={open}>
        Embed
      </button>
      {dialogModule.problem.value && <Notice>{dialogModule.problem}</Notice>}
    </>
  );
}
