import { signal } from "@preact/signals";
import { messageOf } from "../errors";
import type { Answer, Build, Manifest, Mark, Problem, Question, SourceFile } from "../go-types.gen";
import type { Activity, Built, Report } from "../run/bench";
import { checkRelease } from "../site/release";
import { fetchManifest } from "../wasm/toolchain/pack";
import { Reader } from "../wasm/toolchain/reader";
import { Tools } from "../wasm/toolchain/tools";
import { areSameFiles } from "./file";

const POLL_MS = 3000;
const WAITING: Activity = { state: "preparing", step: "Waiting for the compiler" };

/** What is known of one state of the files. */
export interface Analysis {
  files: SourceFile[];
  problems: Problem[];
  build?: Build;
  /** Present once it has compiled. */
  marks?: Mark[];
}

/** Turns the editor's files into problems, marks and a program. Calls wait for those before them. */
export class Compiler {
  readonly analysis = signal<Analysis | undefined>(undefined);
  readonly isBeingBuilt = signal(false);
  /** Why a check in the background failed. */
  readonly trouble = signal<string | undefined>(undefined);
  private parts?: { reader: Reader; tools: Tools };
  private queue: Promise<unknown> = Promise.resolve();
  /** The last two programs, since an edit is paired with the version before it. */
  private linked: { files: SourceFile[]; built: Built }[] = [];
  private closer = new AbortController();

  constructor(private readonly scenario?: string) {}

  /** Parses the files and, if that needs no download, compiles them. A later call outdates this one. */
  check(files: SourceFile[], isLatest: () => boolean): void {
    const { signal } = this.closer;
    this.inTurn(() => (isLatest() ? this.analyse(files, false, signal, () => {}) : Promise.resolve())).then(
      () => {
        this.trouble.value = undefined;
      },
      (error) => {
        if (!signal.aborted) this.trouble.value = messageOf(error);
      },
    );
  }

  /** Compiles the files, and throws if they have errors. */
  compile(files: SourceFile[], stop: AbortSignal, report: Report): Promise<Build> {
    report(WAITING);
    return this.inTurn(() => this.mustCompile(files, stop, report), stop);
  }

  link(files: SourceFile[], stop: AbortSignal, report: Report): Promise<Built> {
    report(WAITING);
    return this.inTurn(async () => {
      let built = this.linked.find((each) => areSameFiles(each.files, files))?.built;
      if (!built) {
        const build = await this.mustCompile(files, stop, report);
        if (build.unrunnable) throw new Error(build.unrunnable);
        report({ state: "preparing", step: "Linking" });
        const { tools } = await this.open(stop);
        built = { wasm: await tools.link(build, stop), clues: build.clues };
      }
      this.linked = [{ files, built }, ...this.linked.filter((each) => each.built !== built)].slice(0, 2);
      return built;
    }, stop);
  }

  format(files: SourceFile[], name: string, stop: AbortSignal, report: Report): Promise<string> {
    report(WAITING);
    return this.inTurn(async () => {
      const { formatted, problems } = await this.ask({ format: name, files }, stop, report);
      if (!problems) return formatted ?? "";
      this.analysis.value = { files, problems };
      throw new Error("The code cannot be formatted until its syntax errors are fixed.");
    }, stop);
  }

  /** Ends the workers. The next call starts new ones. */
  close(): void {
    this.closer.abort();
    this.closer = new AbortController();
    this.parts?.reader.close();
    this.parts?.tools.close();
    this.linked = [];
  }

  private inTurn<T>(work: () => Promise<T>, stop?: AbortSignal): Promise<T> {
    // Stop must not wait for a check that is ahead in the queue.
    const onStop = (): void => this.close();
    stop?.addEventListener("abort", onStop);
    const result = this.queue.then(work).finally(() => stop?.removeEventListener("abort", onStop));
    this.queue = result.catch(() => {});
    return result;
  }

  private async mustCompile(files: SourceFile[], stop: AbortSignal, report: Report): Promise<Build> {
    report({ state: "preparing", step: "Compiling" });
    await this.analyse(files, true, stop, report);
    const { build, problems = [] } = this.analysis.value ?? {};
    if (build && problems.length === 0) return build;
    throw new Error(
      `The code has ${problems.length === 1 ? "an error" : `${problems.length} errors`}, listed under it.`,
    );
  }

  private async analyse(
    files: SourceFile[],
    mayDownload: boolean,
    stop: AbortSignal,
    report: Report,
  ): Promise<void> {
    const { tools } = await this.open(stop);
    const known = this.analysis.value;
    if (known?.files === files && known.marks && known.build && tools.isReadyFor(known.build)) return;

    const { build, problems = [] } = await this.ask(
      { plan: true, files, scenario: this.scenario },
      stop,
      report,
    );
    if (!build || (!mayDownload && !tools.isReadyFor(build))) {
      this.analysis.value = { files, problems, build };
      return;
    }
    await tools.load(build, stop, (done, bytes) => report({ state: "downloading", done, bytes }));
    report({ state: "preparing", step: "Compiling" });
    const { output, failed } = await tools.compile(build, stop);
    const read = await this.ask({ read: output, failed }, stop, report);
    this.analysis.value = {
      files,
      build,
      problems: read.problems ?? [],
      marks: failed ? undefined : (read.marks ?? []),
    };
  }

  private async ask(question: Question, stop: AbortSignal, report: Report): Promise<Answer> {
    const { reader } = await this.open(stop);
    return reader.ask(question, stop, (done, bytes) => report({ state: "downloading", done, bytes }));
  }

  private async open(stop: AbortSignal): Promise<{ reader: Reader; tools: Tools }> {
    stop.throwIfAborted();
    while (!this.parts) {
      const manifest = await fetchManifest();
      await checkRelease();
      this.isBeingBuilt.value = !manifest;
      if (manifest) this.parts = partsOf(manifest);
      else await pause(stop);
    }
    return this.parts;
  }
}

function partsOf(manifest: Manifest): { reader: Reader; tools: Tools } {
  return { reader: new Reader(manifest), tools: new Tools(manifest) };
}

async function pause(stop: AbortSignal): Promise<void> {
  stop.throwIfAborted();
  await new Promise((resolve) => {
    setTimeout(resolve, POLL_MS);
    stop.addEventListener("abort", resolve, { once: true });
  });
  stop.throwIfAborted();
}
