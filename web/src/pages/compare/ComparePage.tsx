import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { compared } from "../../formats/history/collection";
import { HistoryList } from "../../formats/history/HistoryList";
import { querySetter } from "../../site/address";
import { compareHash, type Query } from "../../site/route";
import { useDroppedFiles } from "../../ui/drop";
import { FileButton } from "../../ui/FileButton";
import { Heading } from "../../ui/Heading";
import { Notice } from "../../ui/Notice";
import { CollectionView } from "./CollectionView";

const addText = (text: string): void => compared.addFiles([new File([text], "")]);

export function ComparePage({ query }: { query: Query }): JSX.Element {
  const [text, setText] = useState("");
  const problems = compared.problems.value;
  useDroppedFiles((files) => compared.addFiles(files));
  useEffect(() => {
    const onPaste = ({ target, clipboardData }: ClipboardEvent): void => {
      if (!clipboardData || (target instanceof Element && target.matches("input[type=text], textarea")))
        return;
      if (clipboardData.files.length > 0) compared.addFiles([...clipboardData.files]);
      else addText(clipboardData.getData("text"));
    };
    addEventListener("paste", onPaste);
    return () => removeEventListener("paste", onPaste);
  }, []);
  // Text that could not be read stays in the box.
  const entries = compared.entries.value;
  useEffect(() => {
    if (compared.problems.value.length === 0) setText("");
  }, [entries.length]);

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
            addText(text);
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
