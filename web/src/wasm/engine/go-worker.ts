import { messageOf } from "../../errors";
import type { Boot, Ending } from "../worker/messages";
import type { Program } from "./program";
import { uniqueModule } from "./unique-module";

export interface GoWorker {
  send(text: string): void;
  /** Ends the worker. Nothing is heard from it afterwards. */
  close(): void;
}

export interface WorkerListener {
  onText(text: string): void;
  onPrint?(text: string): void;
  /** Called at most once, if the worker ends by itself or cannot start. */
  onEnd(ending: Ending): void;
}

export function startGoWorker(program: Program, role: Boot["role"], listener: WorkerListener): GoWorker {
  let worker: Worker | undefined;
  let open = true;
  const close = (): void => {
    open = false;
    worker?.terminate();
  };
  const end = (ending: Ending): void => {
    if (!open) return;
    close();
    listener.onEnd(ending);
  };

  try {
    worker = new Worker(program.script, { name: role });
    worker.onmessage = ({ data }: MessageEvent<string | Ending>) => {
      if (typeof data !== "string") end(data);
      else if (open) listener.onText(data);
    };
    worker.onerror = (event) => end({ output: "", ending: event.message || "the browser refused a worker" });
    const boot: Boot = { role, wasm: uniqueModule(program.wasm) };
    worker.postMessage(boot, [boot.wasm]);
  } catch (error) {
    queueMicrotask(() => end({ output: "", ending: messageOf(error) }));
  }
  return { send: (text) => worker?.postMessage(text), close };
}
