import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { copyText } from "./copy";

interface CopyBoxProps {
  label: string;
  text: string;
  note: string;
  action?: string;
  /** Set for a text of several lines. */
  rows?: number;
  /** The text is about to be replaced, so a click copies the new one when it comes. */
  isPending?: boolean;
}

export function CopyBox({
  label,
  text,
  note,
  action = "Copy",
  rows,
  isPending = false,
}: CopyBoxProps): JSX.Element {
  // Not useId, whose ids repeat between the page and its dialog.
  const [id] = useState(() => `copy-${Math.random().toString(36).slice(2)}`);
  const box = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState<string>();
  const [isWanted, setWanted] = useState(false);
  const copy = async (): Promise<void> => {
    setWanted(isPending);
    if (isPending) return;
    box.current?.select();
    if (await copyText(text)) setCopied(text);
  };
  useEffect(() => void (isWanted && !isPending && copy()), [isPending]);
  const shared = {
    ref: box,
    id,
    readOnly: true,
    value: isPending && !rows ? "" : text,
    onFocus: () => box.current?.select(),
  };
  return (
    <div class="control">
      <label for={id}>{label}</label>
      <div class="count">
        {rows ? <textarea rows={rows} {...shared} /> : <input type="text" {...shared} />}
        <button type="button" onClick={copy} aria-live="polite" aria-busy={isPending}>
          {copied === text && !isPending ? "Copied" : action}
        </button>
      </div>
      <p class="note muted">{note}</p>
    </div>
  );
}
