import { signal } from "@preact/signals";
import { assets, download } from "../assets";
import { messageOf } from "../errors";
import type { Details } from "../go-types.gen";

/** A scenario's source and recorded result, fetched when its page opens. */
export class DetailsLoader {
  readonly details = signal<Details | undefined>(undefined);
  readonly problem = signal<string | undefined>(undefined);
  private loading?: Promise<void>;

  constructor(private readonly scenario: string) {}

  /** Never rejects, since a run can do without them. */
  load(): Promise<void> {
    this.loading ??= this.fetch().catch((error) => {
      this.problem.value = messageOf(error);
      this.loading = undefined;
    });
    return this.loading;
  }

  private async fetch(): Promise<void> {
    const asset = assets.details[this.scenario];
    if (!asset) return;
    this.problem.value = undefined;
    const bytes = await download(asset, "the source and the recorded result", new AbortController().signal);
    this.details.value = JSON.parse(new TextDecoder().decode(bytes));
  }
}
