import type { JSX } from "preact";
import { noteForeignCode } from "../../editing/foreign";
import { versions } from "../../editing/versions";
import { workspaceOf } from "../../editing/workspace";
import type { ResultDocument } from "../../go-types.gen";
import { LARGEST_SOURCE_BYTES, MOST_FILES } from "../../go-types.gen";
import { knownScenario } from "../../settings/declared";
import { editorQueryOf, jobOf } from "../../settings/job";
import { navigate } from "../../site/address";
import { editHash, withSetting } from "../../site/route";
import { Differences } from "../editor/Differences";

export function SharedSource({ document }: { document: ResultDocument }): JSX.Element | null {
  const files = document.source?.files?.slice(0, MOST_FILES) ?? [];
  const scenario = knownScenario(document);
  const before = document.against?.source?.files;
  if (files.length > 0) noteForeignCode();
  const edit = (): void => {
    workspaceOf(scenario).draft.replace(files);
    const query = withSetting(
      editorQueryOf(jobOf(document), scenario !== undefined),
      "package",
      document.source?.package,
    );
    navigate(editHash(scenario?.id, withSetting(query, "before", before && versions.add(document))));
  };
  if (files.length === 0) return null;
  return (
    <details class="output" open={document.runs.length === 0}>
      <summary>Its source, which runs only in a sandbox, and only after a click</summary>
      {files.map(({ name, text, encoding }) => (
        <div key={name}>
          {(files.length > 1 || scenario) && <h2>{name}</h2>}
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: A keyboard must be able to scroll it. */}
          <pre class="printed" tabIndex={0}>
            {encoding ? "This file is not text." : text.slice(0, LARGEST_SOURCE_BYTES)}
          </pre>
        </div>
      ))}
      {before && <Differences before={before} after={files} />}
      <button type="button" onClick={edit}>
        Open it in the editor
      </button>
    </details>
  );
}
