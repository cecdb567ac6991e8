import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../errors";
import { askFormats } from "../formats/formats";
import { isLoopback, siteAddress } from "../formats/site";
import { type FormatsRequest, type FormatsResponse, SHORT_LINK_LENGTH } from "../go-types.gen";
import { formatCount } from "../model/units";
import { viewIn } from "../settings/view";
import { route } from "../site/address";
import { type Query, searchOf, withSetting } from "../site/route";
import { CopyBox } from "../ui/CopyBox";
import { Notice } from "../ui/Notice";

interface LinksProps {
  request: FormatsRequest;
  view?: Query;
}

type Made = FormatsResponse & { key: string; site?: string };

function useLinks(request: FormatsRequest): { made?: Made; isPending: boolean; retry(): void } {
  const [made, setMade] = useState<Made>();
  const [tries, setTries] = useState(0);
  // The list is new at each render, but its results are not.
  const key = JSON.stringify(request);
  useEffect(() => {
    const stopper = new AbortController();
    siteAddress()
      .then(async (site) =>
        setMade({ ...(await askFormats({ ...request, site }, stopper.signal)), site, key }),
      )
      .catch((error) => stopper.signal.aborted || setMade({ error: messageOf(error), key }));
    return () => stopper.abort();
  }, [key, tries]);
  return { made, isPending: made?.key !== key, retry: () => setTries(tries + 1) };
}

/** What follows a link, so that it opens on the same view. */
function viewSuffix(view?: Query): string {
  const query = "query" in route.value ? route.value.query : {};
  return searchOf({ ...viewIn(withSetting(query, "machines", undefined)), ...view });
}

export function NativeCommand({ request, view }: LinksProps): JSX.Element {
  const { made, isPending, retry } = useLinks(request);
  const link = made?.link ?? made?.summaries;
  return (
    <section class="panel share" aria-label="Command line">
      {!made && <p class="muted">Making the command…</p>}
      {made?.error && <Notice actions={{ Retry: retry }}>{made.error}</Notice>}
      {link && (
        <CopyBox
          label="The same in native Go"
          isPending={isPending}
          text={`benchpad run '${(link + viewSuffix(view)).replaceAll("'", "%27")}'`}
          note="It shows any code and asks first. Then it prints your machine beside these results, and a link with all of them."
        />
      )}
    </section>
  );
}

export function Links({ request, view }: LinksProps): JSX.Element {
  const { made, isPending, retry } = useLinks(request);
  if (!made) return <p class="muted">Making the link…</p>;

  const chart = viewSuffix(view);
  const box = (label: string, link: string, holds: string): JSX.Element => {
    const { length } = link + chart;
    const warning =
      length > SHORT_LINK_LENGTH ? " Some chats cut a link at 2,000; the file always works." : "";
    return (
      <CopyBox
        key={label}
        label={label}
        isPending={isPending}
        text={link + chart}
        note={`${holds} ${formatCount(length)} characters.${warning}`}
      />
    );
  };
  return (
    <>
      {made.error && <Notice actions={made.site ? {} : { Retry: retry }}>{made.error}</Notice>}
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
