import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { copyText } from "./copy";

export function CopyButton({ label, text }: { label: string; text: string }): JSX.Element {
  const [copied, setCopied] = useState<string>();
  const copy = async (): Promise<void> => setCopied((await copyText(text)) ? text : undefined);
  return (
    <button type="button" class="link" aria-live="polite" onClick={copy}>
      {copied === text ? "Copied" : label}
    </button>
  );
}
