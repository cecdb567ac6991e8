import type { JSX } from "preact";
import { EXAMPLES } from "../../editing/examples";
import type { Workspace } from "../../editing/workspace";
import type { SourceFile } from "../../go-types.gen";
import { isBusy } from "../../run/bench";
import { FileButton } from "../../ui/FileButton";

interface ToolbarProps {
  workspace: Workspace;
  files: SourceFile[];
  shown: string;
  onShow(name: string): void;
  onFile(file: File): void;
}

export function Toolbar({ workspace, files, shown, onShow, onFile }: ToolbarProps): JSX.Element {
  const { draft, scenario } = workspace;
  const busy = isBusy(workspace.bench.activity.value);
  const written = draft.files.value.map(({ name }) => name);
  const starts: [string, SourceFile[]][] = [
    ...(scenario ? [] : Object.entries(EXAMPLES)),
    ...draft.earlier.value.map((files, index): [string, SourceFile[]] => [
      `Earlier draft ${index + 1}: ${summary(files)}`,
      files,
    ]),
  ];
  return (
    <div class="toolbar">
      {scenario ? (
        <select aria-label="File" value={shown} onChange={({ currentTarget }) => onShow(currentTarget.value)}>
          {files.map(({ name }) => (
            <option key={name} value={name}>
              {name}
              {written.includes(name) && " (edited)"}
            </option>
          ))}
        </select>
      ) : (
        <FileButton onFiles={(chosen) => chosen.forEach(onFile)}>Open a file</FileButton>
      )}
      {starts.length > 0 && (
        <select
          aria-label="Start from"
          value=""
          onChange={({ currentTarget }) => {
            const [, files] = starts[currentTarget.selectedIndex - 1] ?? [];
            if (files) draft.replace(files);
            currentTarget.value = "";
          }}
        >
          <option value="">Start from…</option>
          {starts.map(([label]) => (
            <option key={label}>{label}</option>
          ))}
        </select>
      )}
      {scenario && (
        <button type="button" aria-disabled={written.length === 0} onClick={() => draft.replace([])}>
          Reset
        </button>
      )}
      <button type="button" aria-disabled={busy} onClick={() => workspace.format(shown)}>
        Format
      </button>
      <button type="button" aria-disabled={busy} onClick={() => workspace.compile()}>
        Compile
      </button>
    </div>
  );
}

function summary([{ name = "", text = "" } = {}]: Partial<SourceFile>[]): string {
  return /func (Benchmark\w{0,24})/.exec(text)?.[1] ?? name;
}
