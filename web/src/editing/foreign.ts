// Code from a link can reach the editor in many ways: as the draft, an earlier draft, or an old version. So once
// this browser has seen any, a native run asks about all code but edits of what the visitor has agreed to.
import type { SourceFile } from "../go-types.gen";
import type { Draft } from "./draft";

const KEY = "benchpad.foreign";
let isSeenHere = false;

export function noteForeignCode(): void {
  isSeenHere = true;
  try {
    localStorage.setItem(KEY, "seen");
  } catch {
    // No draft will outlast this tab either.
  }
}

function hasSeenForeignCode(): boolean {
  try {
    return isSeenHere || localStorage.getItem(KEY) !== null;
  } catch {
    return isSeenHere;
  }
}

/** What the visitor has agreed to run natively, in this tab. */
export class Approval {
  private replacements?: number;
  private readonly versions = new Set<string>();

  constructor(private readonly draft: Draft) {}

  isNeeded(before?: SourceFile[]): boolean {
    const isNewDraft = this.draft.files.value.length > 0 && this.replacements !== this.draft.replacements;
    return hasSeenForeignCode() && (isNewDraft || (!!before && !this.versions.has(JSON.stringify(before))));
  }

  give(before?: SourceFile[]): void {
    this.replacements = this.draft.replacements;
    for (const files of [this.draft.files.value, before]) this.versions.add(JSON.stringify(files));
  }
}
