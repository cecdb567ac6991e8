import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../errors";
import { compared, type Entry } from "../../formats/history/collection";
import { HistoryList } from "../../formats/history/HistoryList";
import { filesIn } from "../../formats/pasted";
import { navigate, querySetter } from "../../site/address";
import { compareHash, LINK_ROUTE, type Query, withSetting } from "../../site/route";
import { useDrop } from "../../ui/drop";
import { FileButton } from "../../ui/FileButton";
import { Heading } from "../../ui/Heading";
import { Notice } from "../../ui/Notice";
import { entriesIn, queryFor, useLinkPath } from "./address";
import { CollectionView } from "./CollectionView";

const addText = (text: string): Promise<void> => compared.addFiles(filesIn(text));

/** What this tab has had in its address. Back leads to those, and must not take away what was added since. */
const earlier = new Set<string | undefined>();

/** The address has the results as `results`, in a link's form. One that this tab did not write replaces them. */
function useResultsInAddress(query: Query): void {
  const [opened, setOpened] = useState<Entry[]>();
  const { results } = query;
  const isForeign = results !== undefined && results !== compared.written && !earlier.has(results);
  const write = (): void =>
    navigate(
      compareHash(withSetting(queryFor(compared, query), "results", compared.written || undefined)),
      true,
    );
  useEffect(() => {
    if (!isForeign) return write();
    entriesIn(LINK_ROUTE + results, query).then(
      (entries) => {
        compared.written = results;
        setOpened(entries);
        compared.entries.value = entries;
      },
      (error) => {
        compared.problems.value = [messageOf(error)];
      },
    );
  }, [results]);
  useLinkPath(compared, isForeign ? compared.entries.value : opened, (path) => {
    earlier.add(compared.written);
    compared.written = path?.slice(LINK_ROUTE.length);
    write();
  });
}

export function ComparePage({ query }: { query: Query }): JSX.Element {
  const [text, setText] = useState("");
  const problems = compared.problems.value;
  useDrop(({ files }) => compared.addFiles([...files]));
  useEffect(() => {
    const onPaste = ({ target, clipboardData }: ClipboardEvent): void => {
      if (!clipboardData || (target instanceof Element && target.matches("input[type=text], textarea")))
        return;
      if (clipboardData.files.length > 0) void compared.addFiles([...clipboardData.files]);
      else void addText(clipboardData.getData("text"));
    };
    addEventListener("paste", onPaste);
    return () => removeEventListener("paste", onPaste);
  }, []);
  useResultsInAddress(query);
  // Text that could not be read stays in the box.
  const addTyped = async (): Promise<void> => {
    await addText(text);
    if (compared.problems.value.length === 0) setText((now) => (now === text ? "" : now));
  };

  return (
    <>
      <Heading title="Compare">Compare results</Heading>
      <p class="intro">
        Add links, result files, the output of <code>go test -bench</code>, or runs from the history below.
        Results from several machines are set side by side, and two from one machine as before and after.
      </p>
      <div class="workbench">
        <form
          class="adder"
          onSubmit={(event) => {
            event.preventDefault();
            void addTyped();
          }}
        >
          <textarea
            aria-label="Links or results to add"
            placeholder="Paste links or results here, or drop files anywhere"
            rows={2}
            spellcheck={false}
            value={text}
            onInput={({ currentTarget }) => setText(currentTarget.value)}
          />
          <div class="toolbar">
            <button type="submit" class="primary">
              Add
            </button>
            <FileButton multiple onFiles={(files) => compared.addFiles(files)}>
              Open files
            </FileButton>
            <span class="muted" aria-live="polite">
              {compared.reading.value > 0 && "Reading…"}
            </span>
          </div>
        </form>
        {problems.map((problem, index) => (
          <Notice key={index}>{problem}</Notice>
        ))}
        <CollectionView collection={compared} query={query} set={querySetter(query, compareHash)} />
      </div>
      <HistoryList />
    </>
  );
}
