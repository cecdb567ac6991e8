import { batch, signal } from "@preact/signals";
import { messageOf } from "../../errors";
import {
  type FormatsRequest,
  type FormatsResponse,
  LARGEST_RESULT_BYTES,
  type ResultDocument,
} from "../../go-types.gen";
import { base64Of } from "../base64";
import { askFormats } from "../formats";
import { labelOwn, titleOwn, type Words, withLabel } from "./label";
import { recall, revision } from "./store";

export interface Entry {
  document: ResultDocument;
  /** Set for a run of this machine's. */
  historyId?: string;
  /** Set for the results of a link whose sender had measured them all on one machine. */
  isSenders?: boolean;
}

/** What Go made of one state of the entries. */
export type Outcome = FormatsResponse & { of: Entry[]; asked?: string };

/** How results are to be compared. */
export type Terms = Pick<FormatsRequest, "baseline" | "arrangement" | "claims" | "oneMachine">;

/** Results that are looked at together. */
export class Collection {
  readonly entries = signal<Entry[]>([]);
  readonly outcome = signal<Outcome | undefined>(undefined);
  readonly problems = signal<string[]>([]);
  readonly repeats = signal(0);
  readonly reading = signal(0);
  /** The entries as they last stood in the address. */
  written?: string;
  private queue: Promise<void> = Promise.resolve();

  /** This machine's own runs are kept in the order that they were measured in, so that before is before. */
  add(entries: Entry[]): void {
    const all = [...this.entries.value];
    for (const entry of entries) {
      const { historyId: own } = entry;
      const later =
        entries.length > 1 ? -1 : all.findIndex(({ historyId }) => own && historyId && historyId > own);
      all.splice(later < 0 ? all.length : later, 0, entry);
    }
    this.repeats.value = 0;
    this.entries.value = all;
  }

  /** In turn, so that only one file is in memory. Of files that are opened together, the older comes first. */
  addFiles(files: (File | Promise<File>)[]): Promise<void> {
    this.problems.value = [];
    const settled = Promise.allSettled(files);
    this.inTurn(async () => {
      const read: [time: number, entries: Entry[]][] = [];
      for (const each of await settled) {
        if (each.status === "rejected") {
          this.problems.value = [...this.problems.value, messageOf(each.reason)];
          continue;
        }
        const file = each.value;
        const entries = await this.read(file);
        read.push([Date.parse(entries[0]?.document.runs[0]?.startedAt ?? "") || file.lastModified, entries]);
      }
      return read.sort(([a], [b]) => a - b).flatMap(([, entries]) => entries);
    });
    return this.queue;
  }

  /** From the store, after any change of name that is on its way there. */
  addKept(historyId: string): void {
    this.inTurn(async () => {
      const document = await recall(historyId);
      return document ? [{ document, historyId }] : [];
    });
  }

  /** Takes a later state of one of this machine's runs. */
  update(later: Entry): void {
    this.entries.value = this.entries.value.map((entry) =>
      entry.historyId === later.historyId ? later : entry,
    );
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

  swap(first: number, second: number): void {
    const entries = this.entries.value;
    this.entries.value = entries.map(
      (entry, at) => entries[at === first ? second : at === second ? first : at] ?? entry,
    );
  }

  /** Whether it is known that one machine measured them all, however they describe it. */
  isOfOneMachine(): boolean {
    const entries = this.entries.value;
    return (
      entries.length > 1 &&
      (entries.every(({ historyId }) => historyId) || entries.every(({ isSenders }) => isSenders))
    );
  }

  /** Takes over the names that the history now has. */
  async followNames(): Promise<void> {
    for (const { historyId } of this.entries.peek()) {
      const kept = historyId === undefined ? undefined : await recall(historyId);
      const isRenamed = (entry: Entry): boolean =>
        entry.historyId === historyId && entry.document.name !== kept?.name;
      if (kept && this.entries.peek().some(isRenamed)) {
        this.entries.value = this.entries.value.map((entry) =>
          isRenamed(entry) ? { ...entry, document: { ...entry.document, name: kept.name } } : entry,
        );
      }
    }
  }

  relabel(index: number, label: string): void {
    const historyId = this.entries.value[index]?.historyId;
    if (historyId) labelOwn(historyId, label);
    this.edit((document, at) => (at === index ? withLabel(document, label) : document));
  }

  retitle(words: Words): void {
    const [first, ...others] = this.entries.value;
    // Runs that are only compared keep their own titles in the history.
    if (first?.historyId && others.length === 0) titleOwn(first.historyId, words);
    this.edit((document) => ({ ...document, ...words }));
  }

  /** The outcome gets the change too, so that a click that ends an edit shares the results as they are shown. */
  private edit(change: (document: ResultDocument, at: number) => ResultDocument): void {
    const [entries, last] = [this.entries.value, this.outcome.value];
    const edited = entries.map((entry, at) => ({ ...entry, document: change(entry.document, at) }));
    batch(() => {
      this.entries.value = edited;
      if (last?.of === entries)
        this.outcome.value = { ...last, of: edited, results: last.results?.map(change), asked: undefined };
    });
  }

  /** A single result has all that is shown of it, and so needs no WebAssembly. */
  async compare(terms: Terms, stop: AbortSignal): Promise<void> {
    const [asked, { baseline, arrangement, claims }] = [JSON.stringify(terms), terms];
    const entries = this.entries.value;
    const results = entries.map(({ document }) => document);
    const last = this.outcome.value;
    if (last?.of === entries && last.asked === asked && !last.error) return;
    if (results.length < 2 && !baseline && !arrangement && !claims && !results.some(lacksAnswer)) {
      this.outcome.value = { of: entries, results };
      return;
    }
    const response = await askFormats({ results, ...terms, compare: true }, stop).catch(
      (error): FormatsResponse => ({ error: messageOf(error) }),
    );
    if (stop.aborted || entries !== this.entries.value) return;
    const kept = response.kept?.flatMap((at) => entries[at] ?? []) ?? entries;
    batch(() => {
      if (kept.length < entries.length) {
        this.repeats.value = countResults(entries) - countResults(kept);
        this.entries.value = kept;
      }
      this.outcome.value = { ...response, of: this.entries.value, asked };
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
    collection.written = sessionStorage.getItem(`${key}.address`) ?? undefined;
  } catch {
    // It starts empty.
  }
  addEventListener("pagehide", () => {
    try {
      for (const name of [key, `${key}.address`]) sessionStorage.removeItem(name);
      sessionStorage.setItem(key, JSON.stringify(collection.entries.value));
      sessionStorage.setItem(`${key}.address`, collection.written ?? "");
    } catch {
      // The files and the history still have them.
    }
  });
  return collection;
}

/** What the Compare page holds. */
export const compared = lasting("benchpad.compared.1");
// Where storage is blocked there is no history to follow.
revision.subscribe(() => void compared.followNames().catch(() => {}));
