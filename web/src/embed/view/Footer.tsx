import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../errors";
import type { ResultDocument } from "../../go-types.gen";
import { Warnings } from "../../results/Warnings";
import { CopyBox } from "../../ui/CopyBox";
import { Notice } from "../../ui/Notice";
import type { Stage } from "./stage";

interface FooterProps {
  stage: Stage;
  /** The reader's finished result, and the one whose warnings are offered. */
  own?: ResultDocument;
  latest?: ResultDocument;
  playground?: string;
}

export function Footer({ stage, own, latest, playground }: FooterProps): JSX.Element {
  const [sharing, setSharing] = useState<ResultDocument>();
  const [showsWarnings, showWarnings] = useState(false);
  const isSharing = own !== undefined && sharing === own;
  const hasWarnings = latest?.runs.some(
    ({ warnings, variants }) => warnings.length > 0 || variants.some((v) => v.error || v.warnings.length > 0),
  );
  return (
    <>
      <div class="demo-foot">
        {own && (
          <button
            type="button"
            class="link"
            aria-expanded={isSharing}
            onClick={() => setSharing(isSharing ? undefined : own)}
          >
            Share
          </button>
        )}
        {playground && (
          <a href={playground} target="_blank" rel="noopener">
            Open in Benchpad
          </a>
        )}
        {hasWarnings && (
          <button
            type="button"
            class="link"
            aria-expanded={showsWarnings}
            onClick={() => showWarnings(!showsWarnings)}
          >
            Warnings
          </button>
        )}
        <a class="licences" href="licences.txt" target="_blank" rel="noopener">
          Licences
        </a>
      </div>
      {isSharing && <ShareLink stage={stage} own={own} />}
      {showsWarnings && latest && <Warnings document={latest} />}
    </>
  );
}

function ShareLink({ stage, own }: { stage: Stage; own: ResultDocument }): JSX.Element {
  const [made, setMade] = useState<{ link?: string; problem?: string }>({});
  useEffect(() => {
    const stopper = new AbortController();
    stage
      .share(own, stopper.signal)
      .then(
        (link) => setMade({ link }),
        (error) => setMade({ problem: messageOf(error) }),
      )
      .finally(() => stopper.abort());
    return () => stopper.abort();
  }, [own]);
  if (made.problem) return <Notice>{made.problem}</Notice>;
  if (!made.link) return <p class="small-print">Making the link…</p>;
  return (
    <CopyBox
      label="Link"
      text={made.link}
      note="It contains your result, and names your browser and system. No server keeps it."
    />
  );
}
