import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Analysis } from "../../editing/compiler";
import type { Problem, SourceFile } from "../../go-types.gen";
import { MarkList } from "../../results/explain/MarkList";
import { assets } from "../../site/assets";
import { lazyModule } from "../../site/lazy";
import { Notice } from "../../ui/Notice";
import type { Editor } from "./codemirror/main";

export const codemirror = lazyModule<typeof import("./codemirror/main")>(assets.codemirror, "the editor");
const PROBLEMS_SHOWN = 20;

interface CodeBoxProps {
  file: SourceFile;
  analysis?: Analysis;
  /** Whether the analysis is of the text as it is now. */
  isCurrent: boolean;
  onChange(text: string, isOverwrite: boolean): void;
  onTooLarge(): void;
  onOpen(name: string): void;
}

/** The editor, and under it the errors or what the compiler did with the cursor's line. */
export function CodeBox(props: CodeBoxProps): JSX.Element {
  const { file, analysis, isCurrent } = props;
  const module = codemirror.value.value;
  const parent = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;
  const [editor, setEditor] = useState<Editor>();
  /** The place to go to once its file is open. */
  const awaited = useRef<Problem | undefined>(undefined);
  const [line, setLine] = useState(1);
  const { problems = [], marks } = analysis ?? {};
  const inFile = <T extends { file: string }>(items: T[] = []): T[] =>
    items.filter((item) => item.file === file.name);

  useEffect(() => void codemirror.tryLoad(), []);
  // Each file gets its own editor, so that Undo cannot bring one file's text into another.
  useLayoutEffect(() => {
    if (!module || !parent.current) return;
    const made = module.createEditor(parent.current, file.text, {
      onChange: (text, isOverwrite) => latest.current.onChange(text, isOverwrite),
      onTooLarge: () => latest.current.onTooLarge(),
      onLine: setLine,
    });
    if (awaited.current?.file === file.name) made.goTo(awaited.current.line, awaited.current.column);
    awaited.current = undefined;
    setEditor(made);
    return () => made.destroy();
  }, [module, file.name]);
  useLayoutEffect(() => editor?.setText(file.text), [editor, file.text]);
  useLayoutEffect(() => {
    if (isCurrent) editor?.annotate(inFile(problems), inFile(marks));
  }, [editor, analysis, isCurrent]);

  const goTo = (problem: Problem): void => {
    if (problem.file === file.name) {
      editor?.goTo(problem.line, problem.column);
      return;
    }
    awaited.current = problem;
    props.onOpen(problem.file);
  };
  const onLine = inFile(marks).filter((mark) => isCurrent && mark.line === line);
  return (
    <div class="code-box">
      {codemirror.problem.value && (
        <Notice actions={{ "Fetch it again": codemirror.tryLoad }}>{codemirror.problem}</Notice>
      )}
      <div ref={parent} class="code" />
      <div class="line-notes">
        {problems.length > 0 ? (
          <ul class="problems" aria-label="Errors">
            {problems.slice(0, PROBLEMS_SHOWN).map((problem) => (
              <li key={JSON.stringify(problem)}>
                {problem.line > 0 && (
                  <button type="button" class="link" onClick={() => goTo(problem)}>
                    {problem.file}:{problem.line}
                  </button>
                )}{" "}
                {problem.message}
              </li>
            ))}
          </ul>
        ) : onLine.length > 0 ? (
          <MarkList marks={onLine} />
        ) : (
          <p class="muted">
            {marks
              ? "Put the cursor on a marked line to see what the compiler did there."
              : "Compile or Run shows what the compiler does with each line."}{" "}
            Ctrl-Enter or ⌘-Enter runs. Escape and then Tab leaves the editor.
          </p>
        )}
      </div>
    </div>
  );
}
