import type { Asset } from "../go-types.gen";
import { DownloadError, download, urlOf } from "./assets";

/** Gives nothing for no asset. */
export async function fetchJSON<T>(asset: Asset | undefined, what: string): Promise<T | undefined> {
  return (
    asset && JSON.parse(new TextDecoder().decode(await download(asset, what, new AbortController().signal)))
  );
}

const failures = new Map<Asset, number>();

export async function importModule<T>(asset: Asset, what: string): Promise<T> {
  // Browsers remember an import that failed, so a retry needs another address.
  const retry = failures.get(asset) ?? 0;
  try {
    return await import(urlOf(asset) + (retry > 0 ? `?retry=${retry}` : ""));
  } catch {
    failures.set(asset, retry + 1);
    throw new DownloadError(what, "it did not arrive. If the site has been updated, reload the page");
  }
}
