import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { SourceFile } from "../../go-types.gen";
import { Notice } from "../../ui/Notice";
import { codemirror } from "./CodeBox";

const TYPING_PAUSE_MS = 300;

/** The files that the other version does not have as they are, in the Go playground's format if there are several. */
function changedText(files: SourceFile[], others: SourceFile[]): string {
  if (files.length === 1 && others.length === 1) return files[0]?.text ?? "";
  const changed = files.filter(
    ({ name, text }) => !others.some((other) => other.name === name && other.text === text),
  );
  return changed
    .sort((a, b) => a.name.localeCompare(b.name))
    .map(({ name, text }) => `-- ${name} --\n${text.trimEnd()}\n`)
    .join("");
}

/** The two versions' differences, drawn once the reader opens them. */
export function Differences({ before, after }: { before: SourceFile[]; after: SourceFile[] }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<{ destroy(): void } | undefined>(undefined);
  const module = codemirror.value.value;
  const [was, is] = [changedText(before, after), changedText(after, before)];
  useEffect(() => {
    if (!isOpen) return;
    void codemirror.tryLoad();
    const draw = (): void => {
      view.current?.destroy();
      view.current = parent.current ? module?.showDifferences(parent.current, was, is) : undefined;
    };
    const timer = setTimeout(draw, view.current ? TYPING_PAUSE_MS : 0);
    return () => clearTimeout(timer);
  }, [isOpen, module, was, is]);
  useEffect(() => () => view.current?.destroy(), []);
  return (
    <details class="differences" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>What changed in the source</summary>
      {isOpen && codemirror.problem.value && (
        <Notice actions={{ "Fetch it again": codemirror.tryLoad }}>{codemirror.problem}</Notice>
      )}
      {was === is && <p class="note muted">The two versions are the same.</p>}
      <div ref={parent} class="code" hidden={was === is} />
    </details>
  );
}
