import type { MemoryFS } from "../worker/memory-fs";
import { type Bytes, type Done, send, type Task } from "./messages";

/** More workers of the tools' own script, so that packages compile side by side. They share the compiled compiler. */
export class Helpers {
  private idle: Worker[] = [];
  private all: Worker[] = [];

  constructor(
    private readonly files: MemoryFS,
    private readonly modules: Map<string, WebAssembly.Module>,
  ) {}

  async run(
    { argv, target }: NonNullable<Task["run"]>,
    { inputs, output }: NonNullable<Task["aside"]>,
  ): Promise<Done> {
    // An empty file makes the output's folder.
    const files: Record<string, Bytes> = { [output]: new Uint8Array() };
    for (const path of inputs) {
      const content = this.files.copy(path);
      if (content) files[path] = content;
    }
    const worker = this.idle.pop() ?? this.start();
    const task = { modules: this.modules, files, run: { argv, target }, copy: output };
    const { copied, ...done } = await new Promise<Done>((resolve, reject) => {
      worker.onerror = (event) => {
        event.preventDefault();
        reject(new Error(event.message || "the browser refused a worker"));
      };
      const buffers = Object.values(files).map(({ buffer }) => buffer);
      void send(worker, task, buffers).then(resolve);
    });
    if (this.all.includes(worker)) this.idle.push(worker);
    if (copied && !done.failed) this.files.put(output, copied);
    return done;
  }

  dismiss(): void {
    for (const worker of this.all) worker.terminate();
    [this.all, this.idle] = [[], []];
  }

  private start(): Worker {
    const worker = new Worker(location.href, { name: "helper" });
    this.all.push(worker);
    return worker;
  }
}
