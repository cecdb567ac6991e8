import type { JSX } from "preact";
import { fileStem } from "../../formats/save";
import type { Embedded, Scenario } from "../../go-types.gen";
import { alertsOf } from "../../model/alerts";
import { headlineOf, pointOf, type Shown } from "../../model/shown";
import { ChangeChart } from "../../results/chart/ChangeChart";
import { Chart } from "../../results/chart/Chart";
import { displayOf, scenarioOf } from "../../settings/declared";
import type { Query } from "../../site/route";
import { CopyBox } from "../../ui/CopyBox";

interface PictureProps {
  embedded: Embedded;
  link: string;
  scenario?: Scenario;
  query: Query;
  isPending: boolean;
}

const escaped = (text: string): string =>
  text.replace(/[&<>"{[\]\\*_`]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** The chart of the author's result, and the text that makes a saved copy of it a link to the live page. */
export function Picture({
  embedded: { result, natively },
  link,
  scenario,
  query,
  isPending,
}: PictureProps): JSX.Element {
  if (!result?.runs.length) return <p class="notice">An image shows your result, so it needs one.</p>;
  const shown: Shown = { origin: "visitor", document: result };
  const declared = scenarioOf(result, scenario);
  const display = displayOf(declared, query);
  const point = pointOf(declared, shown, undefined);
  const run = result.runs[point];
  const answer = headlineOf(result, point, display.view) ?? "";
  const [alt, file] = [
    escaped([...alertsOf(result), answer, "Run it on your own machine."].join(" ")),
    `${fileStem([result])}.png`,
  ];
  const address = link.replace(
    /[\s"()<>]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );
  return (
    <>
      <CopyBox
        label="Markdown"
        text={`[![${alt}](${file})](${address})`}
        note={`It expects the picture at ${file}.`}
        isPending={isPending}
      />
      <CopyBox
        label="HTML"
        text={`<a href="${address.replaceAll("&", "&amp;")}"><img src="${file}" alt="${alt}" width="928" style="max-width:100%"></a>`}
        note="An email needs the picture's whole address."
        isPending={isPending}
      />
      <h3>Preview</h3>
      <div class="panel">
        <p>{answer}</p>
        {result.against && <ChangeChart document={result} />}
        {run && !result.against && (
          <Chart
            scenario={declared}
            shown={shown}
            run={run}
            display={display}
            headline={`${answer} ${(answer === run.answer && natively) || ""}`}
          />
        )}
      </div>
    </>
  );
}
