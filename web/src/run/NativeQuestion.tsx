import type { JSX } from "preact";
import { Notice } from "../ui/Notice";
import { Scroller } from "../ui/Scroller";
import type { Launch } from "./launch";

/** Shows all that would run, since the editor shows only one file, and never the old version. */
export function NativeQuestion({ launch: { native, order } }: { launch: Launch }): JSX.Element | null {
  if (!native?.isAsking) return null;
  const { text, before } = order?.texts ?? {};
  const old = before?.files?.map((file) => ({ ...file, name: `${file.name} (the old version)` }));
  return (
    <>
      <Notice
        isNeutral
        actions={{ "I have read it: run it": () => native.answer(true), Cancel: () => native.answer(false) }}
      >
        The code below may have come from a link. Natively it is not in a sandbox, and could do anything that
        you can on this machine.
      </Notice>
      {[...(text?.files ?? []), ...(old ?? [])].map(({ name, text, encoding }) => (
        <Scroller key={name} label={`To read: ${name}`}>
          <p class="muted">{name}</p>
          <pre class="printed">{encoding ? "It is data, and not text." : text.replace(/\r\n?/g, "\n")}</pre>
        </Scroller>
      ))}
    </>
  );
}
