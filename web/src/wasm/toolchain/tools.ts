import type { Build, Manifest, Part } from "../../go-types.gen";
import { assets, loadScript } from "../../site/assets";
import type { Done, Task } from "./messages";
import { closureOf, fetchParts } from "./pack";

export type DownloadListener = (done: number, totalBytes: number) => void;

const archivePath = (importPath: string): string => `/pkg/${importPath}.a`;

/** The compiler and the linker, kept warm in a worker between edits. It takes one call at a time. */
export class Tools {
  private worker?: Worker;
  private script = "";
  private readonly loaded = new Set<string>();

  constructor(private readonly manifest: Manifest) {}

  /** Whether compiling this would download nothing. */
  isReadyFor(build: Build): boolean {
    return Object.keys(this.missing(build)).length === 0;
  }

  async load(build: Build, stop: AbortSignal, onProgress: DownloadListener): Promise<void> {
    if (this.isReadyFor(build)) return;
    const parts = await fetchParts(this.missing(build), stop, onProgress);
    this.script = await loadScript(assets.tools, "the compiler's script", stop);
    const only = (isArchive: boolean): Task["archives"] =>
      Object.fromEntries(Object.entries(parts).filter(([key]) => key.startsWith("/") === isArchive));
    const { failed, output } = await this.perform({ programs: only(false), archives: only(true) }, stop);
    if (failed) throw new Error(output);
    for (const key of Object.keys(parts)) this.loaded.add(key);
  }

  /** Compiles the visitor's own package, which gives the errors or the marks. */
  compile(build: Build, stop: AbortSignal): Promise<Done> {
    const lines = closureOf(this.manifest, build.imports).map(
      (path) => `packagefile ${path}=${archivePath(path)}\n`,
    );
    const texts = { ...build.files, "/importcfg": build.importConfig + lines.join("") };
    return this.perform({ texts, run: ["compile", ...build.code] }, stop);
  }

  /** Links what was compiled last. */
  async link(build: Build, stop: AbortSignal): Promise<Uint8Array> {
    const main = await this.perform({ run: ["compile", ...build.main] }, stop);
    const linked = main.failed
      ? main
      : await this.perform({ run: ["link", ...build.link], take: "/runner.wasm" }, stop);
    if (linked.failed || !linked.taken)
      throw new Error(`The program could not be linked: ${linked.output.slice(0, 2000)}`);
    return linked.taken;
  }

  close(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.loaded.clear();
  }

  private missing({ imports }: Build): Record<string, Part> {
    const { programs, packages } = this.manifest;
    const wanted: [string, Part | undefined][] = [
      ...["compile", "link"].map((name): [string, Part | undefined] => [name, programs[name]]),
      ...closureOf(this.manifest, imports).map((path): [string, Part | undefined] => [
        archivePath(path),
        packages[path],
      ]),
    ];
    return Object.fromEntries(
      wanted.flatMap(([key, part]) => (part && !this.loaded.has(key) ? [[key, part]] : [])),
    );
  }

  private perform(task: Task, stop: AbortSignal): Promise<Done> {
    stop.throwIfAborted();
    this.worker ??= new Worker(this.script, { name: "tools" });
    const { worker } = this;
    return new Promise((resolve, reject) => {
      // The compiler cannot be interrupted, only ended.
      const abandon = (cause: string): void => {
        this.close();
        reject(new Error(cause));
      };
      const onStop = (): void => abandon("Stopped.");
      stop.addEventListener("abort", onStop);
      worker.onerror = (event) => {
        event.preventDefault();
        abandon(`The compiler crashed: ${event.message || "the browser refused a worker"}`);
      };
      worker.onmessage = ({ data }: MessageEvent<Done>) => {
        stop.removeEventListener("abort", onStop);
        resolve(data);
      };
      worker.postMessage(task);
    });
  }
}
