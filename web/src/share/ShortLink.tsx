import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../errors";
import { askFormats } from "../formats/formats";
import { askHub } from "../formats/hub";
import { siteConfig } from "../formats/site";
import type { FormatsRequest } from "../go-types.gen";
import { CopyBox } from "../ui/CopyBox";
import { Notice } from "../ui/Notice";

interface ShortLinkProps {
  hub: string;
  request: FormatsRequest;
  /** What follows a long link. */
  view: string;
  /** It is told of the link, which is of this very request and view. */
  onMade(link: string): void;
  link?: string;
}

/** Nothing is uploaded until the button is pressed. */
export function ShortLink({ hub, request, view, link, onMade }: ShortLinkProps): JSX.Element {
  const [problem, setProblem] = useState<string>();
  const [isWaiting, setWaiting] = useState(false);
  const { host } = new URL(hub);
  const upload = async (): Promise<void> => {
    if (isWaiting) return;
    setWaiting(true);
    try {
      const { text, error } = await askFormats({ ...request, export: "json" });
      if (!text) throw new Error(error);
      const { id, link } = await askHub<{ id: string; link: string }>(
        hub,
        "POST",
        `s${view}`,
        JSON.parse(text),
      );
      // A site's own server knows its public address.
      onMade(
        hub.startsWith(`${location.origin}/`) && siteConfig.value.value?.address ? link : `${hub}s/${id}`,
      );
      setProblem(undefined);
    } catch (error) {
      setProblem(`There is no short link: ${messageOf(error)} The long one still works.`);
    }
    setWaiting(false);
  };
  if (link)
    return (
      <CopyBox
        label="Short link"
        text={link}
        note="A chat shows its title, its answer and its chart. It never changes."
      />
    );
  return (
    <>
      <div class="toolbar">
        <button type="button" aria-disabled={isWaiting} onClick={upload}>
          Short link
        </button>
        <p class="note muted">
          It uploads all that the link has to {host}, where anyone with the short link can open it.
        </p>
      </div>
      {problem && <Notice>{problem}</Notice>}
    </>
  );
}
