import { addressIn, fetchConfig } from "../site/config";
import { Lazy } from "../site/lazy";

export const siteConfig = new Lazy(fetchConfig);

export async function siteAddress(): Promise<string> {
  await siteConfig.tryLoad();
  return addressIn(siteConfig.value.value);
}

export function isLoopback(address: string): boolean {
  return /^((.*\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(new URL(address).hostname);
}

/** The site's hub, once its settings have arrived. */
export function siteHub(): string | undefined {
  const hub = siteConfig.value.value?.hub;
  return hub && new URL(hub, document.baseURI).href;
}
