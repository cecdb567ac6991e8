import type { Answer, Manifest, Question } from "../../go-types.gen";
import { type GoWorker, startGoWorker } from "../engine/go-worker";
import { loadWorkerScript } from "../engine/program";
import { unpacked } from "../unpack/load";
import { fetchParts } from "./pack";
import type { DownloadListener } from "./tools";

/** The Go program that reads source: internal/toolchain/editor. It takes one question at a time. */
export class Reader {
  private worker?: GoWorker;
  private settle?: { resolve(answer: Answer): void; reject(error: Error): void };

  constructor(private readonly manifest: Manifest) {}

  async ask(question: Question, stop: AbortSignal, onProgress: DownloadListener): Promise<Answer> {
    this.worker ??= await this.start(stop, onProgress);
    this.worker.send(JSON.stringify({ ...question, packages: Object.keys(this.manifest.packages) }));
    return new Promise((resolve, reject) => {
      this.settle = { resolve, reject };
    });
  }

  close(): void {
    this.worker?.close();
    this.worker = undefined;
    this.settle?.reject(new Error("Stopped."));
  }

  private async start(stop: AbortSignal, onProgress: DownloadListener): Promise<GoWorker> {
    const { editor } = this.manifest.programs;
    const packed = fetchParts(editor ? { editor } : {}, stop, onProgress).then(
      (parts) => parts.editor ?? new Uint8Array(),
    );
    const [wasm, script] = await Promise.all([
      unpacked(packed, "the Go compiler", stop),
      loadWorkerScript(stop),
    ]);
    stop.throwIfAborted();
    return startGoWorker({ wasm, script }, "editor", {
      onText: (text) => this.settle?.resolve(JSON.parse(text)),
      onEnd: ({ output, ending }) => {
        this.worker = undefined;
        this.settle?.reject(new Error(`The source could not be read: ${output.split("\n")[0] || ending}`));
      },
    });
  }
}
