import { askHub } from "./hub";
import { siteAddress, siteHub } from "./site";

/** A line that is a short link. A chat may have put brackets around it, or a full stop after it. */
const SHORT_LINK =
  /^[ \t<(]*(https?:\/\/[^\s#?]+\/)(s\/[a-z2-7]{20})(?:\.json|\.txt)?(?:\?[^\s#]*)?[ \t>).,]*$/gm;

/** Makes files of pasted text: one for each short link in it, and one of the rest. A page asks no hub but its own. */
export async function filesIn(text: string): Promise<File[]> {
  const links = [...text.matchAll(SHORT_LINK)];
  const fetched = links.map(async ([, hub = "", path]) => {
    // Behind a proxy, the hub's public address is the site's.
    const [site, ownHub] = [await siteAddress(), siteHub()];
    if (!ownHub || (hub !== ownHub && hub !== site)) {
      throw new Error(
        `${hub}${path} is on another site. Open it, and paste the long link from its address bar.`,
      );
    }
    return new File([JSON.stringify(await askHub(ownHub, "GET", `${path}.json`))], `${hub}${path}`);
  });
  const rest = text.replace(SHORT_LINK, "");
  return [
    ...(await Promise.all(fetched)),
    ...(links.length === 0 || rest.trim() ? [new File([rest], "")] : []),
  ];
}
