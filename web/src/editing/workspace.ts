import { computed } from "@preact/signals";
import type { Job, ResultSource, Scenario, SourceFile } from "../go-types.gen";
import { Bench, type Built, type Place, type Report, type Source } from "../run/bench";
import { memoryLimitOf } from "../settings/options";
import { assets, DownloadError } from "../site/assets";
import { type Lazy, lazyJSON } from "../site/lazy";
import { limitMemory } from "../wasm/sandbox/memory-limit";
import { Compiler } from "./compiler";
import { Draft } from "./draft";
import { FIRST_EXAMPLE } from "./examples";
import { Approval, noteForeignCode } from "./foreign";

/** All that the editor holds for the visitor's own file, or for one scenario's package. */
export class Workspace {
  readonly compiler: Compiler;
  readonly approval: Approval;
  /** A scenario's own files. The draft holds only those that differ. */
  readonly original: Lazy<SourceFile[]>;
  readonly files = computed((): SourceFile[] | undefined => {
    const written = this.draft.files.value;
    if (!this.scenario) return written.length > 0 ? written : FIRST_EXAMPLE;
    return this.original.value.value?.map((file) => written.find(({ name }) => name === file.name) ?? file);
  });

  constructor(
    readonly scenario?: Scenario,
    readonly draft = new Draft(scenario ? `benchpad.draft.${scenario.id}` : "benchpad.draft"),
    readonly bench = new Bench(),
  ) {
    this.compiler = new Compiler(scenario?.id);
    this.approval = new Approval(draft);
    this.original = lazyJSON(scenario && assets.scenarios[scenario.id]?.source, "the scenario's source");
  }

  /** `isOverwrite` keeps what was there as an earlier draft. */
  write(name: string, text: string, isOverwrite = false): void {
    const isOriginal = this.original.value.value?.some((file) => file.name === name && file.text === text);
    const others = this.scenario ? this.draft.files.value.filter((file) => file.name !== name) : [];
    const files = isOriginal ? others : [...others, { name, text }];
    if (isOverwrite) this.draft.replace(files);
    else this.draft.edit(files);
  }

  /** The code as a result carries it: of a scenario, only the files that differ. */
  source(): ResultSource {
    return { scenario: this.scenario?.id, files: this.scenario ? this.draft.files.value : this.files.value };
  }

  /** With `before`, each benchmark is paired with its version in those files. */
  async run(job: Job, before?: SourceFile[], place?: Place): Promise<void> {
    const files = this.files.value;
    if (!files) return;
    if (place === "native") this.approval.give(before);
    const source: Source = {
      code: this.scenario ? "scenario" : "benchmarks",
      text: this.source(),
      before: before && { files: before },
      build: async (stop, report) => {
        const built = await this.link(files, before, stop, report);
        return built.map((each) => ({ ...each, wasm: limitMemory(each.wasm, memoryLimitOf(job)) }));
      },
    };
    await this.bench.run(job, source, place);
  }

  /** The old version goes first, so that the errors and marks that remain are those of the files. */
  async link(
    files: SourceFile[],
    before: SourceFile[] | undefined,
    stop: AbortSignal,
    report: Report,
  ): Promise<Built[]> {
    const old =
      before && (await this.compiler.link(before, stop, report).catch((error) => this.blameOld(error)));
    return [await this.compiler.link(files, stop, report), ...(old ? [old] : [])];
  }

  private blameOld(error: unknown): never {
    const [problem] = this.compiler.analysis.value?.problems ?? [];
    if (!problem || error instanceof DownloadError) throw error;
    this.compiler.analysis.value = undefined;
    throw new Error(`The old version does not compile. On its line ${problem.line}: ${problem.message}`);
  }

  /** For code that came from elsewhere, which nobody is editing. */
  async runOnce(job: Job, before?: SourceFile[]): Promise<void> {
    await this.bench.attempt(() => this.original.load());
    await this.run(job, before?.slice(0, 1));
    this.compiler.close();
  }

  compile(): void {
    const files = this.files.value;
    if (files)
      void this.bench.attempt(
        (stop, report) => this.compiler.compile(files, stop, report),
        () => this.compile(),
      );
  }

  format(name: string): void {
    const files = this.files.value;
    if (!files) return;
    void this.bench.attempt(
      async (stop, report) => {
        const text = await this.compiler.format(files, name, stop, report);
        // What was typed meanwhile is worth more than its layout.
        if (this.files.value !== files) return;
        // The prose around a fence goes, so the whole is kept as an earlier draft.
        this.write(
          name,
          text,
          files.some((file) => file.name === name && /^\s*(```|~~~)/m.test(file.text)),
        );
      },
      () => this.format(name),
    );
  }

  close(): void {
    this.bench.stop();
    this.compiler.close();
  }
}

const workspaces = new Map<Scenario | undefined, Workspace>();

export function workspaceOf(scenario?: Scenario): Workspace {
  const workspace = workspaces.get(scenario) ?? new Workspace(scenario);
  workspaces.set(scenario, workspace);
  return workspace;
}

/** A workspace for someone else's files. The visitor's own draft stays as it is. */
export function borrowWorkspace(
  scenario: Scenario | undefined,
  files: SourceFile[],
  bench?: Bench,
): Workspace {
  noteForeignCode();
  const workspace = new Workspace(
    scenario,
    new Draft("", () => ({ getItem: () => null, setItem() {} })),
    bench,
  );
  workspace.draft.edit(scenario ? files : files.slice(0, 1));
  return workspace;
}
