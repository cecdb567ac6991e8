import type { JSX } from "preact";
import { markChips } from "../../results/explain/chips";
import { Files, filesOf } from "../../results/explain/Files";
import { variantFiles } from "../../results/explain/passages";
import { costChips } from "../../results/profile/chips";
import type { Values } from "../../settings/settings";
import type { Setup } from "./setup";

/** The variants' declarations, or the author's files. */
export function Code({
  setup,
  values,
  editor,
}: {
  setup: Setup;
  values: Values;
  editor?: string;
}): JSX.Element {
  const { scenario, source, before, passages = {}, authors, marks } = setup;
  const chips = [...(authors.map(costChips).find(({ length }) => length > 0) ?? []), ...markChips(marks)];
  return (
    <Files
      copyLabel="Copy"
      files={scenario && !source ? variantFiles(scenario, passages, values) : filesOf(source, chips, before)}
    >
      {editor && (
        <a href={editor} target="_blank" rel="noopener">
          Open in the editor
        </a>
      )}
    </Files>
  );
}
