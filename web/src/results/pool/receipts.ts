// What lets a reader take a result back, and makes a second one from the same browser replace the first.
import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import type { PoolFigure } from "../../go-types.gen";

/** What is kept in localStorage, only once the reader has added a result. Later releases must read it. */
export interface Receipt {
  token: string;
  /** Absent until the hub has said that it has them. */
  figures?: PoolFigure[];
}

const unstored = new Map<string, Receipt | undefined>();
const keyOf = (pool: string): string => `benchpad.pool.${pool}`;

export const newReceipt = (): Receipt => ({ token: bytesToHex(randomBytes(16)) });

/** `pool` is its whole address. */
export function receiptFor(pool: string): Receipt | undefined {
  try {
    return JSON.parse(localStorage.getItem(keyOf(pool)) ?? "null") ?? unstored.get(pool);
  } catch {
    return unstored.get(pool);
  }
}

export function keepReceipt(pool: string, receipt: Receipt | undefined): void {
  unstored.set(pool, receipt);
  try {
    if (receipt) localStorage.setItem(keyOf(pool), JSON.stringify(receipt));
    else localStorage.removeItem(keyOf(pool));
  } catch {
    // It then lasts until the page is left.
  }
}
