import { signal } from "@preact/signals";
import { assets, DownloadError, urlOf } from "../assets";

export const chartModule = signal<typeof import("./plot") | undefined>(undefined);

let failures = 0;

/** Fetches the chart's own chunk. */
export async function loadChart(): Promise<void> {
  if (chartModule.value) return;
  // Browsers remember an import that failed, so a retry needs another address.
  const url = urlOf(assets.chart) + (failures > 0 ? `?retry=${failures}` : "");
  try {
    chartModule.value = await import(url);
  } catch {
    failures++;
    throw new DownloadError("the chart", "it did not arrive. If the site has been updated, reload the page");
  }
}
