import type { Turn } from "../messages";

/** How long the others have to answer, and how many times one may fail to before it counts as gone. */
const ANSWER_MS = 200;
const MOST_SILENCES = 25;

/**
 * Gives the machine to one demo of a page at a time, in the order that they asked. They may be on
 * different origins, with no storage and no locks, so they agree by messages alone.
 */
export class Turns {
  private readonly id = Math.random().toString(36).slice(2);
  private readonly others = new Map<string, { since: number; silences: number }>();
  private since?: number;

  constructor(private readonly tell: (turn: Turn) => void) {}

  /** Finds out who is running already. */
  greet(): void {
    this.announce(true);
  }

  hear({ id, since, isAsking }: Turn): void {
    if (id === this.id) return;
    if (typeof since === "number") this.others.set(id, { since, silences: 0 });
    else this.others.delete(id);
    if (isAsking && this.since !== undefined) this.announce(false);
  }

  /** Resolves when it is this demo's turn, which lasts until `end` is aborted. */
  async take(end: AbortSignal, onWaiting: () => void): Promise<void> {
    end.throwIfAborted();
    this.since = Date.now();
    end.addEventListener("abort", () => this.release());
    do {
      this.announce(true);
      if (this.isBehind()) onWaiting();
      await new Promise((resolve) => setTimeout(resolve, ANSWER_MS));
      end.throwIfAborted();
      for (const [id, other] of this.others) if (++other.silences > MOST_SILENCES) this.others.delete(id);
    } while (this.isBehind());
  }

  release(): void {
    this.since = undefined;
    this.announce(false);
  }

  private isBehind(): boolean {
    const own = this.since ?? Infinity;
    return [...this.others].some(([id, { since }]) => since < own || (since === own && id < this.id));
  }

  private announce(isAsking: boolean): void {
    this.tell({ benchpad: "turn", id: this.id, since: this.since, isAsking });
  }
}
