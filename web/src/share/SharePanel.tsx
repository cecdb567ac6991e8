import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../errors";
import { askFormats } from "../formats/formats";
import { isLoopback, siteAddress } from "../formats/site";
import {
  type FormatsRequest,
  type FormatsResponse,
  type ResultDocument,
  SHORT_LINK_LENGTH,
} from "../go-types.gen";
import { describeSubject } from "../model/describe";
import { describeMachine } from "../model/names";
import { formatCount } from "../model/units";
import { CHART_NAMES } from "../settings/settings";
import { route } from "../site/address";
import { searchOf } from "../site/route";
import { CopyBox } from "../ui/CopyBox";
import { Notice } from "../ui/Notice";
import { Tick } from "../ui/Tick";

const SHOWN_NAMES = [...CHART_NAMES, "at"];

export interface Shareable {
  results: ResultDocument[];
  /** The editor's code as it now is, for a link with no results. */
  codeAlone?: ResultDocument;
  onLabel(index: number, label: string): void;
}

export function SharePanel(props: Shareable & { onSave(request: FormatsRequest): void }): JSX.Element {
  const { codeAlone, onLabel, onSave } = props;
  const [withResults, setWithResults] = useState(true);
  const [withSource, setWithSource] = useState(true);
  const isCodeAlone = codeAlone !== undefined && (!withResults || props.results.length === 0);
  const results = isCodeAlone ? [codeAlone] : props.results;
  const mayDropSource =
    results.every(({ runs }) => runs.length > 0) && results.some(({ source }) => source?.files?.length);
  const request = { results, withoutSource: mayDropSource && !withSource };
  return (
    <section class="panel share" aria-label="Share">
      <h2>What is shared</h2>
      <ul class="entries">
        {results.map((document, index) => (
          <li key={`${index} ${document.runs[0]?.startedAt} ${document.runs[0]?.fingerprint}`}>
            <Contents document={document} withSource={!request.withoutSource} />
            {document.runs[0] && (
              <LabelBox label={document.runs[0].machine.label} set={(label) => onLabel(index, label)} />
            )}
          </li>
        ))}
      </ul>
      <div class="view-options">
        {codeAlone && props.results.length > 0 && (
          <Tick label="With the results" on={withResults} set={setWithResults} />
        )}
        {mayDropSource && <Tick label="With the source" on={withSource} set={setWithSource} />}
      </div>
      <Links request={request} />
      <div class="toolbar">
        <button type="button" onClick={() => onSave(request)}>
          Save the file
        </button>
      </div>
    </section>
  );
}

function Contents({ document, withSource }: { document: ResultDocument; withSource: boolean }): JSX.Element {
  const { runs, source, suite, name } = document;
  const variants = runs.flatMap((run) => run.variants);
  const samples = variants.reduce((sum, { samplesNs = [] }) => sum + samplesNs.length, 0);
  const parts = [
    runs[0]?.tags &&
      `The tags ${Object.entries(runs[0].tags)
        .map((tag) => tag.join("="))
        .join(" ")}.`,
    name && `The name “${name}”.`,
    runs[0] &&
      `${describeSubject(document)}: ${samples > 0 ? `${formatCount(samples)} samples` : "summaries"}, with warnings and the date.`,
    runs[0] && `${describeMachine(runs[0].machine)}.`,
    (suite?.output || variants.some(({ output }) => output)) && "What the code printed.",
    withSource &&
      source?.files?.length &&
      `The source of ${source.files.map((file) => file.name).join(", ")}.`,
  ];
  return <span>{parts.filter(Boolean).join(" ")}</span>;
}

function LabelBox({ label, set }: { label: string; set(label: string): void }): JSX.Element {
  return (
    <input
      type="text"
      aria-label="Machine's label"
      placeholder="Label this machine"
      maxLength={60}
      defaultValue={label}
      onChange={({ currentTarget }) => set(currentTarget.value.trim())}
    />
  );
}

function Links({ request }: { request: FormatsRequest }): JSX.Element {
  const [made, setMade] = useState<FormatsResponse & { site?: string }>();
  const [tries, setTries] = useState(0);
  // The list is new at each render, but its results are not.
  const key = JSON.stringify(request);
  useEffect(() => {
    const stopper = new AbortController();
    setMade(undefined);
    siteAddress()
      .then(async (site) => setMade({ ...(await askFormats({ ...request, site }, stopper.signal)), site }))
      .catch((error) => stopper.signal.aborted || setMade({ error: messageOf(error) }));
    return () => stopper.abort();
  }, [key, tries]);
  if (!made) return <p class="muted">Making the link…</p>;

  const query = "query" in route.value ? route.value.query : {};
  const chart = searchOf(
    Object.fromEntries(Object.entries(query).filter(([name]) => SHOWN_NAMES.includes(name))),
  );
  const box = (label: string, link: string, holds: string): JSX.Element => {
    const { length } = link + chart;
    const warning =
      length > SHORT_LINK_LENGTH ? " Some chats cut a link at 2,000; the file always works." : "";
    return (
      <CopyBox
        label={label}
        text={link + chart}
        note={`${holds} ${formatCount(length)} characters.${warning}`}
      />
    );
  };
  return (
    <>
      {made.error && (
        <Notice actions={made.site ? {} : { Retry: () => setTries(tries + 1) }}>{made.error}</Notice>
      )}
      {made.site && isLoopback(made.site) && (
        <p class="notice">
          This site runs only on your machine, so others cannot open the link. Send them the file, or have
          them paste the link into Compare on any Benchpad.
        </p>
      )}
      {made.summaries &&
        box(
          "Short link, with summaries only",
          made.summaries,
          "It has the medians, ratios and verdicts, but no samples.",
        )}
      {made.link && box("Link", made.link, "All of the above is inside the link, and no server keeps it.")}
    </>
  );
}
