import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../errors";
import { saveBlob } from "../../formats/save";
import type { Embedding } from "../../go-types.gen";
import { Notice } from "../../ui/Notice";
import type { OwnCode } from "./choices";
import { zipOf } from "./zip";

const FOLDER = "benchpad-demo";
export const FIRST_ADDRESS = `/${FOLDER}/`;

export function folderAddress(typed: string): string {
  // A name with a dot at the start is a host's.
  return (typed.trim().replace(/^(?=[\w-]+\.)/, "https://") || FIRST_ADDRESS)
    .replace(/[?#].*|index\.html$/, "")
    .replace(/\/?$/, "/");
}

interface OwnFolderProps {
  request: Embedding;
  playground?: string;
  code?: OwnCode;
  address: string;
  onAddress(address: string): void;
}

/** Offers what `benchpad export TARGET` would write. */
export function OwnFolder({ request, playground, code, address, onAddress }: OwnFolderProps): JSX.Element {
  const [isBusy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string>();
  const left = useRef(new AbortController());
  useEffect(() => () => left.current.abort(), []);
  const save = (): void => {
    if (isBusy) return;
    setBusy(true);
    setProblem(undefined);
    zipOf({ ...request, order: { ...request.order, playground } }, code, FOLDER, left.current.signal)
      .then(
        (zip) => saveBlob(zip, `${FOLDER}.zip`),
        (error) => setProblem(messageOf(error)),
      )
      .finally(() => setBusy(false));
  };
  return (
    <div class="control">
      <label for="embed-address">The folder's address</label>
      <div class="count">
        <input
          id="embed-address"
          type="text"
          spellcheck={false}
          value={address}
          onInput={({ currentTarget }) => onAddress(currentTarget.value)}
        />
        <button type="button" aria-disabled={isBusy} aria-live="polite" onClick={save}>
          {isBusy ? "Making it…" : "Save the zip"}
        </button>
      </div>
      <p class="note muted">
        Unpack it there, on any static host. It contains your choices, so save it again if they change.
      </p>
      {problem && <Notice>{problem}</Notice>}
    </div>
  );
}
