import type { JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";

export function CopyBox({ label, text, note }: { label: string; text: string; note: string }): JSX.Element {
  const id = useId();
  const box = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();
  const copy = async (): Promise<void> => {
    box.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      setCopied(text);
    } catch {
      // Over plain HTTP there is no clipboard object. If this fails too, the text is at least selected.
      if (document.execCommand("copy")) setCopied(text);
    }
  };
  return (
    <div class="control">
      <label for={id}>{label}</label>
      <div class="count">
        <input ref={box} id={id} type="text" readOnly value={text} onFocus={() => box.current?.select()} />
        <button type="button" onClick={copy} aria-live="polite">
          {copied === text ? "Copied" : "Copy"}
        </button>
      </div>
      <p class="note muted">{note}</p>
    </div>
  );
}
