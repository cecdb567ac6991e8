import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { messageOf } from "../../errors";
import { Collection, compared, type Entry } from "../../formats/history/collection";
import { BLOCKED } from "../../formats/history/HistoryList";
import { wordsOf } from "../../formats/history/label";
import { recall } from "../../formats/history/store";
import { LONGEST_NOTE, LONGEST_TITLE } from "../../go-types.gen";
import { knownScenario } from "../../settings/declared";
import { navigate, querySetter } from "../../site/address";
import { DownloadError } from "../../site/assets";
import { compareHash, type Query, type Route, searchOf } from "../../site/route";
import { Heading } from "../../ui/Heading";
import { Notice } from "../../ui/Notice";
import { entriesIn, queryFor, useLinkPath } from "./address";
import { CollectionView } from "./CollectionView";
import { openInEditor } from "./SharedSource";

type ResultRoute = Extract<Route, { page: "result" }>;

let rewritten: { path: string; key: string } | undefined;

/** A page stays the same page when it writes its new results into its address. */
export const pageKeyOf = (path: string): string => (path === rewritten?.path ? rewritten.key : path);

async function entriesAt({ path, historyId, query }: ResultRoute): Promise<Entry[]> {
  if (historyId === undefined) return entriesIn(path, query);
  const document = await recall(historyId).catch(() => Promise.reject(new Error(BLOCKED)));
  if (document) return [{ document, historyId }];
  throw new Error(
    "This browser's history has no such run. To send a result to someone, use Share instead of the address bar.",
  );
}

/** What a link holds, or one run of the history. */
export function ResultPage({ at }: { at: ResultRoute }): JSX.Element {
  const collection = useMemo(() => new Collection(), []);
  const key = pageKeyOf(at.path);
  const [failure, setFailure] = useState<unknown>();
  const opened = useRef(collection.entries.peek());
  const open = (): void => {
    setFailure(undefined);
    entriesAt(at).then((entries) => {
      const { open: destination, ...settings } = at.query;
      const document = entries[0]?.document;
      if (destination === "editor" && document?.source?.files?.length)
        return openInEditor(document, settings);
      opened.current = entries;
      collection.entries.value = entries;
    }, setFailure);
  };
  // Back may lead to the path that it opened at, which has fewer results.
  const shownPath = useRef<string | undefined>(undefined);
  useEffect(() => {
    if (shownPath.current !== at.path) open();
    shownPath.current = at.path;
  }, [at.path]);
  useLinkPath(collection, opened.current, (path) => {
    if (!path) return;
    rewritten = { path, key };
    shownPath.current = path;
    navigate(`#${path}${searchOf(queryFor(collection, at.query))}`, true);
  });
  const entries = collection.entries.value;
  const first = entries[0]?.document;
  const scenario = first && knownScenario(first);
  const kind =
    at.historyId === undefined
      ? `Shared ${first?.runs.length === 0 ? "code" : "result"}`
      : "From your history";
  const { title, note } = wordsOf(entries.map(({ document }) => document));
  const claim = title?.slice(0, 2 * LONGEST_TITLE).trim() || undefined;
  const toCompare = (): void => {
    compared.add(entries);
    navigate(compareHash());
  };
  return (
    <>
      <p class="eyebrow">{kind}</p>
      <Heading title={claim ?? kind}>
        {claim ??
          scenario?.question ??
          first?.runs[0]?.scenario ??
          first?.source?.files?.[0]?.name ??
          (failure ? "It cannot be opened" : "Opening…")}
      </Heading>
      {note && <p class="senders-note">{note.slice(0, 2 * LONGEST_NOTE)}</p>}
      <div class="workbench">
        {failure !== undefined && (
          <Notice actions={failure instanceof DownloadError ? { Retry: open } : {}}>
            {messageOf(failure)}
          </Notice>
        )}
        <CollectionView
          collection={collection}
          query={at.query}
          isReceived={at.historyId === undefined}
          set={querySetter(at.query, (query: Query) => `#${at.path}${searchOf(query)}`)}
        >
          <button type="button" onClick={toCompare}>
            Add to Compare
          </button>
        </CollectionView>
      </div>
    </>
  );
}
