import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Draft } from "../../editing/draft";
import { problemOfName, startOf } from "../../editing/file";
import { MOST_FILES, type SourceFile } from "../../go-types.gen";

interface FileTabsProps {
  draft: Draft;
  files: SourceFile[];
  shown: string;
  onShow(name: string): void;
}

export function FileTabs({ draft, files, shown, onShow }: FileTabsProps): JSX.Element {
  const [naming, setNaming] = useState<"add" | "rename">();
  const others = files.filter(({ name }) => name !== shown);
  const give = (name: string): void => {
    if (naming === "add") draft.edit([...files, { name, text: startOf(name, files) }]);
    else draft.edit(files.map((file) => (file.name === shown ? { ...file, name } : file)));
    onShow(name);
  };
  return (
    <div class="file-tabs">
      <nav aria-label="Files">
        {files.map(({ name }) => (
          <button key={name} type="button" aria-current={name === shown} onClick={() => onShow(name)}>
            {name}
          </button>
        ))}
      </nav>
      {naming ? (
        <NameField
          key={naming + shown}
          first={naming === "rename" ? shown : ""}
          problemOf={(name) =>
            naming === "add" && files.length >= MOST_FILES
              ? `The limit is ${MOST_FILES} files.`
              : problemOfName(name, naming === "add" ? files : others)
          }
          onDone={(name) => {
            if (name) give(name);
            setNaming(undefined);
          }}
        />
      ) : (
        <div class="file-actions">
          <button type="button" class="link" onClick={() => setNaming("add")}>
            Add file
          </button>
          <button type="button" class="link" onClick={() => setNaming("rename")}>
            Rename
          </button>
          {others.length > 0 && (
            <button type="button" class="link" onClick={() => draft.remove(shown)}>
              Remove
            </button>
          )}
        </div>
      )}
    </div>
  );
}

interface NameFieldProps {
  first: string;
  problemOf(name: string): string | undefined;
  onDone(name?: string): void;
}

/** It is no form of its own, since it stands within the one that Run submits. */
function NameField({ first, problemOf, onDone }: NameFieldProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const [problem, setProblem] = useState<string>();
  useLayoutEffect(() => input.current?.focus(), []);
  const accept = (): void => {
    const name = input.current?.value.trim() ?? "";
    setProblem(problemOf(name));
    if (!problemOf(name)) onDone(name);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Escape") onDone();
    if (event.key !== "Enter") return;
    event.preventDefault();
    accept();
  };
  return (
    <div class="file-actions">
      <input
        ref={input}
        type="text"
        aria-label="File name"
        placeholder="util.go, or codec/codec.go"
        defaultValue={first}
        aria-invalid={problem !== undefined}
        onKeyDown={onKeyDown}
      />
      <button type="button" class="link" onClick={accept}>
        OK
      </button>
      <button type="button" class="link" onClick={() => onDone()}>
        Cancel
      </button>
      {problem && (
        <span class="problem" role="alert">
          {problem}
        </span>
      )}
    </div>
  );
}
