import type { SourceFile } from "../../go-types.gen";

export function bytesOf(base64: string): Uint8Array {
  return Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
}

export function contentOf({ text, encoding }: SourceFile): Uint8Array {
  return encoding ? bytesOf(text) : new TextEncoder().encode(text);
}
