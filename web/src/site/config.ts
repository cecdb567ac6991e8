import type { SiteConfig } from "../go-types.gen";
import { DownloadError } from "./assets";

export async function fetchConfig(): Promise<SiteConfig> {
  try {
    return await (await fetch(new URL("site.json", document.baseURI), { cache: "no-cache" })).json();
  } catch {
    throw new DownloadError("the site's settings", "site.json did not arrive");
  }
}

/** The address that links point to: the one that the site was given, or else its own. */
export function addressIn(config: SiteConfig | undefined): string {
  return webAddress(config?.address) ?? ownAddress();
}

export function ownAddress(): string {
  return location.origin + location.pathname.replace(/\/embed(\.html)?$/, "/");
}

export function webAddress(text = ""): string | undefined {
  return /^https?:\/\//.test(text) ? text : undefined;
}
