import { Lazy } from "../lazy";

/** The address that links point to: the one that the site was given, or else its own. */
export const siteAddress = new Lazy(async (): Promise<string> => {
  const own = location.origin + location.pathname;
  try {
    const { address } = await (await fetch(new URL("site.json", document.baseURI))).json();
    return /^https?:\/\//.test(address) ? address : own;
  } catch {
    return own;
  }
});

export function isLoopback(address: string): boolean {
  return /^((.*\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(new URL(address).hostname);
}
