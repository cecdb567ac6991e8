import { signal } from "@preact/signals";
import { messageOf } from "../errors";
import type { Asset } from "../go-types.gen";
import { fetchJSON, importModule } from "./fetch";

/** Something that is fetched when first needed, and again after a failure. */
export class Lazy<T> {
  readonly value = signal<T | undefined>(undefined);
  readonly problem = signal<string | undefined>(undefined);
  private loading?: Promise<void>;

  constructor(private readonly fetch: () => Promise<T | undefined>) {}

  load(): Promise<void> {
    this.loading ??= this.fetch().then(
      (value) => {
        this.problem.value = undefined;
        this.value.value = value;
      },
      (error) => {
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
  return new Lazy(() => fetchJSON<T>(asset, what));
}

export function lazyModule<T>(asset: Asset, what: string): Lazy<T> {
  return new Lazy(() => importModule<T>(asset, what));
}
