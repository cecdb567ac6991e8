import type { SiteConfig } from "../go-types.gen";
import { DownloadError } from "../site/assets";
import { Lazy } from "../site/lazy";

export const siteConfig = new Lazy(async (): Promise<SiteConfig> => {
  try {
    return await (await fetch(new URL("site.json", document.baseURI), { cache: "no-cache" })).json();
  } catch {
    throw new DownloadError("the site's settings", "site.json did not arrive");
  }
});

/** The address that links point to: the one that the site was given, or else its own. */
export async function siteAddress(): Promise<string> {
  await siteConfig.tryLoad();
  return webAddress(siteConfig.value.value?.address) ?? ownAddress();
}

export function ownAddress(): string {
  return location.origin + location.pathname.replace(/\/embed(\.html)?$/, "/");
}

export function webAddress(text = ""): string | undefined {
  return /^https?:\/\//.test(text) ? text : undefined;
}

export function isLoopback(address: string): boolean {
  return /^((.*\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(new URL(address).hostname);
}

/** The site's hub, once its settings have arrived. */
export function siteHub(): string | undefined {
  const hub = siteConfig.value.value?.hub;
  return hub && new URL(hub, document.baseURI).href;
}
