/** Keeps both ends of what a program prints. A crash's cause comes first in a long dump, but last after chatter. */
export class Transcript {
  private readonly decoder = new TextDecoder();
  private head = "";
  private tail = "";

  constructor(private readonly keptCharacters = 32_000) {}

  add(bytes: Uint8Array): string {
    const text = this.decoder.decode(bytes, { stream: true });
    const room = Math.max(0, this.keptCharacters - this.head.length);
    this.head += text.slice(0, room);
    this.tail += text.slice(room);
    // Not at every write, which would make endless printing quadratic.
    if (this.tail.length > 2 * this.keptCharacters) this.tail = this.tail.slice(-this.keptCharacters);
    return text;
  }

  toString(): string {
    return this.head + this.tail;
  }
}
