import { assets, download } from "../../site/assets";
import type { GoWorker, WorkerListener } from "../engine/go-worker";
import { uniqueModule } from "../engine/unique-module";
import { checkWord, type Order, type Report } from "./messages";

/** The frame's whole page, with its policy. build/assemble.go writes it. */
declare const BUILD_SANDBOX: string;

let script: string | undefined;

/**
 * Runs copies of a visitor's program. Without allow-same-origin the frame has an opaque origin,
 * and so none of the site's storage and no reach into the page. Its policy allows no request.
 */
export class Sandbox {
  private readonly listeners = new Map<number, WorkerListener>();
  private started = 0;

  private constructor(
    private readonly frame: HTMLIFrameElement,
    private readonly port: MessagePort,
    private readonly wasm: Uint8Array,
  ) {
    port.onmessage = ({ data }: MessageEvent<Report>) => this.hear(data);
  }

  static async open(wasm: Uint8Array, stop: AbortSignal): Promise<Sandbox> {
    script ??= new TextDecoder().decode(await download(assets.sandboxed, "the sandbox's script", stop));
    const frame = document.createElement("iframe");
    frame.sandbox.add("allow-scripts");
    // Keeps the fine timer, where the page has it.
    frame.allow = "cross-origin-isolated *";
    frame.hidden = true;
    frame.srcdoc = BUILD_SANDBOX;
    await new Promise((resolve) => {
      frame.onload = resolve;
      document.body.append(frame);
    });
    const { port1, port2 } = new MessageChannel();
    frame.contentWindow?.postMessage(null, "*", [port2]);
    return new Sandbox(frame, port1, wasm);
  }

  readonly startRunner = (listener: WorkerListener): GoWorker => {
    const runner = ++this.started;
    const wasm = uniqueModule(this.wasm);
    this.listeners.set(runner, listener);
    this.order({ start: runner, script: script ?? "", wasm }, [wasm]);
    return {
      send: (text) => this.order({ send: runner, text }),
      close: () => this.listeners.delete(runner) && this.order({ close: runner }),
    };
  };

  /** Ends every runner with it. */
  close(): void {
    this.port.close();
    this.frame.remove();
  }

  private order(order: Order, transfer: Transferable[] = []): void {
    this.port.postMessage(order, transfer);
  }

  private hear(report: Report): void {
    const listener = this.listeners.get(report.runner);
    const word = checkWord(report.word);
    if (!listener || !word) return;
    if ("reply" in word) {
      listener.onText(word.reply);
    } else if ("printed" in word) {
      listener.onPrint?.(word.printed);
    } else {
      this.listeners.delete(report.runner);
      listener.onEnd(word);
    }
  }
}
