import type { JSX } from "preact";
import { workspaceOf } from "../../editing/workspace";
import type { ResultDocument } from "../../go-types.gen";
import { LARGEST_SOURCE_BYTES } from "../../go-types.gen";
import { knownScenario } from "../../settings/declared";
import { editorQueryOf, jobOf } from "../../settings/job";
import { navigate } from "../../site/address";
import { editHash } from "../../site/route";

export function SharedSource({ document }: { document: ResultDocument }): JSX.Element | null {
  const files = document.source?.files?.slice(0, 50) ?? [];
  const scenario = knownScenario(document);
  const edit = (): void => {
    workspaceOf(scenario).draft.replace(scenario ? files : files.slice(0, 1));
    navigate(editHash(scenario?.id, editorQueryOf(jobOf(document), scenario !== undefined)));
  };
  if (files.length === 0) return null;
  return (
    <details class="output" open={document.runs.length === 0}>
      <summary>Its source, which runs only in a sandbox, and only after a click</summary>
      {files.map(({ name, text }) => (
        <div key={name}>
          {(files.length > 1 || scenario) && <h2>{name}</h2>}
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: A keyboard must be able to scroll it. */}
          <pre class="printed" tabIndex={0}>
            {text.slice(0, LARGEST_SOURCE_BYTES)}
          </pre>
        </div>
      ))}
      <button type="button" onClick={edit}>
        Open it in the editor
      </button>
    </details>
  );
}
