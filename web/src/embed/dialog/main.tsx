// The dialog's own chunk.
import { render } from "preact";
import "../loader";
import { messageIn } from "../messages";
import type { Opening } from "./choices";
import { Dialog } from "./Dialog";

/** It closes by itself once `left` is aborted. */
export function openDialog(opening: Opening, left: AbortSignal): void {
  if (left.aborted || document.querySelector("dialog")) return;
  const dialog = Object.assign(document.createElement("dialog"), { className: "embedding" });
  const close = (): void => dialog.close();
  const onMessage = (event: MessageEvent): void => void (messageIn(event)?.benchpad === "escape" && close());
  dialog.setAttribute("aria-labelledby", "embedding");
  dialog.onclose = () => {
    left.removeEventListener("abort", close);
    removeEventListener("message", onMessage);
    render(null, dialog);
    dialog.remove();
  };
  left.addEventListener("abort", close);
  addEventListener("message", onMessage);
  document.body.append(dialog);
  render(<Dialog opening={opening} onClose={close} />, dialog);
  dialog.showModal();
}
