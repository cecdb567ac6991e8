import { signal } from "@preact/signals";
import { messageOf } from "../errors";
import type { Asset } from "../go-types.gen";
import { DownloadError, download, urlOf } from "./assets";

/** Something that is fetched when first needed, and again after a failure. */
export class Lazy<T> {
  readonly value = signal<T | undefined>(undefined);
  readonly problem = signal<string | undefined>(undefined);
  private loading?: Promise<void>;
  private failures = 0;

  constructor(private readonly fetch: (failures: number) => Promise<T | undefined>) {}

  load(): Promise<void> {
    this.loading ??= this.fetch(this.failures).then(
      (value) => {
        this.problem.value = undefined;
        this.value.value = value;
      },
      (error) => {
        this.failures++;
        this.loading = undefined;
        this.problem.value = messageOf(error);
        throw error;
      },
    );
    return this.loading;
  }

  async get(): Promise<T> {
    await this.load();
    return this.value.value as T;
  }

  /** For a caller that can do without it, or that shows `problem`. */
  readonly tryLoad = (): Promise<void> => this.load().catch(() => {});
}

export function lazyJSON<T>(asset: Asset | undefined, what: string): Lazy<T> {
  return new Lazy(
    async () =>
      asset &&
      JSON.parse(new TextDecoder().decode(await download(asset, what, new AbortController().signal))),
  );
}

export function lazyModule<T>(asset: Asset, what: string): Lazy<T> {
  return new Lazy(async (failures) => {
    try {
      // Browsers remember an import that failed, so a retry needs another address.
      return await import(urlOf(asset) + (failures > 0 ? `?retry=${failures}` : ""));
    } catch {
      throw new DownloadError(what, "it did not arrive. If the site has been updated, reload the page");
    }
  });
}
