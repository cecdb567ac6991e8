import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../errors";
import type { ResultDocument } from "../../go-types.gen";
import { CopyBox } from "../../ui/CopyBox";
import { Notice } from "../../ui/Notice";
import type { Stage } from "./stage";

interface FooterProps {
  stage: Stage;
  /** The reader's finished result. */
  own?: ResultDocument;
  playground?: string;
}

export function Footer({ stage, own, playground }: FooterProps): JSX.Element {
  const [sharing, setSharing] = useState<ResultDocument>();
  const isSharing = own !== undefined && sharing === own;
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
        <a class="licences" href="licences.txt" target="_blank" rel="noopener">
          Licences
        </a>
      </div>
      {isSharing && <ShareLink stage={stage} own={own} />}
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
      note="It contains your result with its settings, and names your browser and system. No server keeps it."
    />
  );
}
