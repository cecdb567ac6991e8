import { h, type JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../errors";
import { askFormats } from "../../formats/formats";
import { isLoopback, siteAddress } from "../../formats/site";
import type { Demo, Embedded, Embedding, Run, Scenario } from "../../go-types.gen";
import { COMPILER_SIZE } from "../../run/Launcher";
import { Controls } from "../../settings/Controls";
import { choice, readField } from "../../settings/field";
import { ownAddress } from "../../site/config";
import { CopyBox } from "../../ui/CopyBox";
import { Notice } from "../../ui/Notice";
import { Tick } from "../../ui/Tick";
import type { OwnCode } from "./choices";
import { FIRST_ADDRESS, folderAddress, OwnFolder } from "./OwnFolder";
import { Picture } from "./Picture";

interface OutcomeProps {
  demo: Demo;
  scenario?: Scenario;
  code?: OwnCode;
  recorded?: Run[];
  /** Why there is nothing to show, if so. */
  obstacle?: string;
}

const WAYS = {
  Element: "It sizes itself and follows your page's theme. One script tag serves every demo in a page.",
  Iframe: "For a host that strips scripts. Its height is fixed.",
  Image: "For a README or a newsletter. Save the picture, and put it beside the text.",
};
type Way = keyof typeof WAYS;
const TYPING_PAUSE_MS = 200;

interface Made {
  /** The request that this answers. */
  key: string;
  embedded?: Embedded;
  error?: string;
  site?: string;
}

/** The snippet to copy, and a preview of it. */
export function Outcome({ demo, scenario, code, recorded, obstacle }: OutcomeProps): JSX.Element {
  const [way, setWay] = useState<Way>("Element");
  const [isOwnFolder, setOwnFolder] = useState(false);
  const [address, setAddress] = useState(FIRST_ADDRESS);
  const [made, setMade] = useState<Made>();
  const [tries, setTries] = useState(0);
  const request: Embedding = {
    order: { demo, address: folderAddress(address) },
    metrics: scenario?.metrics,
    recorded,
  };
  const key = JSON.stringify([request.order, recorded?.length, tries]);
  useEffect(() => {
    if (obstacle) return;
    const stopper = new AbortController();
    const make = async (): Promise<Made> => {
      const site = await siteAddress();
      return {
        key,
        site,
        ...(await askFormats(
          { embed: { ...request, order: { ...request.order, playground: site } } },
          stopper.signal,
        )),
      };
    };
    const timer = setTimeout(
      () =>
        make().then(setMade, (error) => stopper.signal.aborted || setMade({ key, error: messageOf(error) })),
      TYPING_PAUSE_MS,
    );
    return () => {
      clearTimeout(timer);
      stopper.abort();
    };
  }, [key, obstacle]);

  const field = {
    ...readField(choice("way", "Embed as", Object.keys(WAYS), "", WAYS[way]), { way }),
    scope: "embed",
  };
  const embedded = obstacle ? undefined : made?.embedded;
  const snippets = isOwnFolder ? embedded?.ofExport : embedded?.snippets;
  // What is copied must never be the last choice's.
  const isPending = made?.key !== key;
  const isPrivate = made?.site !== undefined && isLoopback(made.site);
  return (
    <section class="outcome" aria-label="Snippet and preview" aria-busy={isPending && !obstacle}>
      <Controls fields={[field]} set={(_, text) => setWay(text as Way)} />
      <Tick label="Host it myself, from a zip" on={isOwnFolder} set={setOwnFolder} />
      {isOwnFolder && !obstacle && (
        <OwnFolder
          request={request}
          playground={isPrivate ? undefined : made?.site}
          code={code}
          address={address}
          onAddress={setAddress}
        />
      )}
      {!isOwnFolder && isPrivate && (
        <p class="notice">
          This site runs only on your machine, so readers cannot reach it. Host the demo yourself.
        </p>
      )}
      {!isOwnFolder && code && (
        <p class="notice">
          The snippet contains your source, and each reader's browser compiles it, after a download of{" "}
          {COMPILER_SIZE}. The zip is compiled already.
        </p>
      )}
      {obstacle && <p class="notice">{obstacle}</p>}
      {!obstacle && made?.error && (
        <Notice actions={{ Retry: () => setTries(tries + 1) }}>{made.error}</Notice>
      )}
      {!obstacle && !made && <p class="muted">Making the snippet…</p>}
      {embedded && snippets && way === "Image" && (
        <Picture
          embedded={embedded}
          link={snippets.link}
          scenario={scenario}
          query={demo.params ?? {}}
          isPending={isPending}
        />
      )}
      {embedded && snippets && way !== "Image" && (
        <>
          <CopyBox
            label="Snippet"
            rows={4}
            text={way === "Element" ? `${snippets.element}\n${snippets.script}` : snippets.iframe}
            note="Paste it into HTML, or into Markdown with an empty line before and after."
            isPending={isPending}
          />
          <h3>Preview</h3>
          {h("benchpad-demo", {
            key: JSON.stringify(embedded.snippets.attributes),
            ...embedded.snippets.attributes,
            src: new URL(".", ownAddress()).href,
          })}
        </>
      )}
    </section>
  );
}
