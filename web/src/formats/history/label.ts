import type { ResultDocument } from "../../go-types.gen";
import { amend } from "./store";

const KEY = "benchpad.label";
let unstored = "";

/** The visitor's own name for this machine. */
export function ownLabel(): string {
  try {
    return localStorage.getItem(KEY) ?? unstored;
  } catch {
    return unstored;
  }
}

export function withLabel(document: ResultDocument, label: string): ResultDocument {
  return { ...document, runs: document.runs.map((run) => ({ ...run, machine: { ...run.machine, label } })) };
}

/** Labels one of this machine's runs in the history, and those to come. */
export function labelOwn(historyId: string, label: string): void {
  unstored = label;
  try {
    localStorage.setItem(KEY, label);
  } catch {
    // It then lasts until the page is left.
  }
  amend(historyId, (document) => withLabel(document, label)).catch(() => {});
}

/** What a sender says of a result. */
export type Words = Pick<ResultDocument, "title" | "note">;

/** Results that are sent together have one title and one note. */
export function wordsOf(results: ResultDocument[]): Words {
  return { title: results.find(({ title }) => title)?.title, note: results.find(({ note }) => note)?.note };
}

export function titleOwn(historyId: string, words: Words): void {
  amend(historyId, (document) => ({ ...document, ...words })).catch(() => {});
}
