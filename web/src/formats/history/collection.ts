import { batch, signal } from "@preact/signals";
import { messageOf } from "../../errors";
import {
  type Arrangement,
  type FormatsResponse,
  LARGEST_RESULT_BYTES,
  type ResultDocument,
} from "../../go-types.gen";
import { askFormats, base64Of } from "../formats";
import { labelOwn, withLabel } from "./label";
import { recall } from "./store";

export interface Entry {
  document: ResultDocument;
  /** Set for a run of this machine's. */
  historyId?: string;
}

/** What Go made of one state of the entries. */
export type Outcome = FormatsResponse & { of: Entry[]; baseline?: string; arrangement?: Arrangement };

/** Results that are looked at together. */
export class Collection {
  readonly entries = signal<Entry[]>([]);
  readonly outcome = signal<Outcome | undefined>(undefined);
  readonly problems = signal<string[]>([]);
  readonly repeats = signal(0);
  readonly reading = signal(0);
  private queue: Promise<void> = Promise.resolve();

  add(entries: Entry[]): void {
    this.repeats.value = 0;
    this.entries.value = [...this.entries.value, ...entries];
  }

  /** In turn, so that the order is the user's and only one file is in memory. */
  addFiles(files: File[]): void {
    this.problems.value = [];
    this.inTurn(async () => {
      const read: Entry[] = [];
      for (const file of files) read.push(...(await this.read(file)));
      return read;
    });
  }

  /** From the store, after any change of name that is on its way there. */
  addKept(historyId: string): void {
    this.inTurn(async () => {
      const document = await recall(historyId);
      return document ? [{ document, historyId }] : [];
    });
  }

  remove(entry: Entry): void {
    this.entries.value = this.entries.value.filter((other) => other !== entry);
  }

  clear(): void {
    this.entries.value = [];
  }

  putFirst(entry: Entry): void {
    this.entries.value = [entry, ...this.entries.value.filter((other) => other !== entry)];
  }

  relabel(index: number, label: string): void {
    this.entries.value = this.entries.value.map((entry, at) => {
      if (at !== index) return entry;
      if (entry.historyId) labelOwn(entry.historyId, label);
      return { ...entry, document: withLabel(entry.document, label) };
    });
  }

  /** A single result has all that is shown of it, and so needs no WebAssembly. */
  async compare(
    baseline: string | undefined,
    arrangement: Arrangement | undefined,
    stop: AbortSignal,
  ): Promise<void> {
    const entries = this.entries.value;
    const results = entries.map(({ document }) => document);
    const last = this.outcome.value;
    if (last?.of === entries && last.baseline === baseline && last.arrangement === arrangement && !last.error)
      return;
    if (results.length < 2 && !baseline && !arrangement && !results.some(lacksAnswer)) {
      this.outcome.value = { of: entries, results };
      return;
    }
    const response = await askFormats({ results, baseline, arrangement, compare: true }, stop).catch(
      (error): FormatsResponse => ({ error: messageOf(error) }),
    );
    if (stop.aborted || entries !== this.entries.value) return;
    const kept = response.kept?.flatMap((at) => entries[at] ?? []) ?? entries;
    batch(() => {
      if (kept.length < entries.length) {
        this.repeats.value = countResults(entries) - countResults(kept);
        this.entries.value = kept;
      }
      this.outcome.value = { ...response, of: this.entries.value, baseline, arrangement };
    });
  }

  private inTurn(read: () => Promise<Entry[]>): void {
    this.reading.value++;
    this.queue = this.queue
      .then(async () => this.add(await read()))
      .catch((error) => this.complain(messageOf(error)))
      .finally(() => this.reading.value--);
  }

  private complain(problem: string): void {
    this.problems.value = [...this.problems.value, problem];
  }

  private async read(file: File): Promise<Entry[]> {
    const name = file.name || "The pasted text";
    try {
      if (file.size > LARGEST_RESULT_BYTES)
        throw new Error("it is over 50 MB: split it, or keep fewer benchmarks");
      const { results = [], error } = await askFormats({
        read: { name: file.name, content: await base64Of(file) },
      });
      if (error) this.complain(`${name}: ${error}`);
      return results.map((document) => ({ document }));
    } catch (error) {
      this.complain(`${name}: ${messageOf(error)}`);
      return [];
    }
  }
}

/** Code with no result is none: it just gives way to a run of itself. */
function countResults(entries: Entry[]): number {
  return entries.filter(({ document }) => document.runs.length > 0).length;
}

function lacksAnswer({ runs }: ResultDocument): boolean {
  return runs.some(({ summariesOnly, answer }) => summariesOnly && !answer);
}

/** A collection that lasts through a reload of its tab, if the browser has room for it. */
function lasting(key: string): Collection {
  const collection = new Collection();
  try {
    collection.add(JSON.parse(sessionStorage.getItem(key) ?? "[]"));
  } catch {
    // It starts empty.
  }
  addEventListener("pagehide", () => {
    try {
      sessionStorage.removeItem(key);
      sessionStorage.setItem(key, JSON.stringify(collection.entries.value));
    } catch {
      // The files and the history still have them.
    }
  });
  return collection;
}

/** What the Compare page holds. */
export const compared = lasting("benchpad.compared.1");
