import { type Manifest, type Part, STANDARD_FOLDER } from "../../go-types.gen";
import { assets, loadScript } from "../../site/assets";
import { type Done, send, type Task } from "./messages";
import { fetchParts } from "./pack";

export type DownloadListener = (done: number, totalBytes: number) => void;

/** Programs by name, and standard packages by target or under OBJECTS. */
export interface Wanted {
  programs?: string[];
  archives?: Record<string, string[]>;
}

/** Go's tools and the editor's programs, kept warm in a worker between edits. Only loads, and tasks that are `aside`, may overlap. */
export class Tools {
  private worker?: Worker;
  /** The programs' names and the archives' paths. */
  private readonly loaded = new Set<string>();

  constructor(readonly manifest: Manifest) {}

  has(program: string): boolean {
    return this.loaded.has(program);
  }

  async load(
    { programs = [], archives = {} }: Wanted,
    stop: AbortSignal,
    onProgress: DownloadListener,
  ): Promise<void> {
    const missing = new Map<string, Part>();
    const want = (key: string, part?: Part): unknown =>
      part && !this.loaded.has(key) && missing.set(key, part);
    for (const name of programs) want(name, this.manifest.programs[name]);
    for (const [kind, paths] of Object.entries(archives))
      for (const path of paths)
        want(`${STANDARD_FOLDER}/${kind}/${path}.a`, this.manifest.archives[kind]?.[path]);
    if (missing.size === 0) return;

    await fetchParts([...missing.values()], stop, onProgress, async (file, packed) => {
      const places = [...missing].flatMap(([path, part]) => (part.file === file ? [{ ...part, path }] : []));
      const hasPrograms = places.some(({ path }) => programs.includes(path));
      await this.must({ load: { packed, hasPrograms, places } }, stop);
    });
    for (const key of missing.keys()) this.loaded.add(key);
  }

  /** Asks the editor or the assistant. */
  async ask<T>(
    program: string,
    question: object,
    stop: AbortSignal,
    onProgress: DownloadListener,
  ): Promise<T> {
    await this.load({ programs: [program] }, stop, onProgress);
    return JSON.parse((await this.must({ ask: { program, text: JSON.stringify(question) } }, stop)).output);
  }

  close(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.loaded.clear();
  }

  private async must(task: Task, stop: AbortSignal): Promise<Done> {
    const done = await this.perform(task, stop);
    if (done.failed) throw new Error(done.output);
    return done;
  }

  async perform(task: Task, stop: AbortSignal): Promise<Done> {
    const script = await loadScript(assets.tools, "the compiler's script", stop);
    stop.throwIfAborted();
    this.worker ??= new Worker(script, { name: "tools" });
    const { worker } = this;
    return new Promise((resolve, reject) => {
      // The compiler cannot be interrupted, only ended.
      const abandon = (cause: string): void => {
        if (this.worker === worker) this.close();
        reject(new Error(cause));
      };
      const settled = new AbortController();
      const { signal } = settled;
      stop.addEventListener("abort", () => abandon("Stopped."), { signal });
      const onError = (event: ErrorEvent): void => {
        event.preventDefault();
        abandon(`The compiler crashed: ${event.message || "the browser refused a worker"}`);
      };
      worker.addEventListener("error", onError, { signal });
      void send(worker, task)
        .then(resolve)
        .finally(() => settled.abort());
    });
  }
}
