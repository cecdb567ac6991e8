import { computed, signal } from "@preact/signals";
import {
  FIRST_FILE_NAME,
  type Job,
  type ResultSource,
  type Scenario,
  type SourceFile,
} from "../go-types.gen";
import { Bench, type Built, type Place, type Source } from "../run/bench";
import { memoryLimitOf } from "../settings/options";
import { assets, DownloadError } from "../site/assets";
import { type Lazy, lazyJSON } from "../site/lazy";
import { loadProgram } from "../wasm/engine/program";
import { limitMemory } from "../wasm/sandbox/memory-limit";
import type { Turn } from "./builder";
import { type Before, Compiler, compareGo, type PinListener, type View } from "./compiler";
import { Draft } from "./draft";
import { FIRST_EXAMPLE } from "./examples";
import { mayBeArchive, withFiles } from "./file";
import { Approval, noteForeignCode } from "./foreign";
import { prebuiltOf } from "./prebuilt";

/** Help while typing has to wait for a link, so none starts between two words. */
const LINK_PAUSE_MS = 900;

/** All that the editor holds for the visitor's own files, or for one scenario's package. */
export class Workspace {
  readonly compiler = new Compiler();
  readonly approval: Approval;
  /** A scenario's own files. The draft holds only those that differ. */
  readonly original: Lazy<SourceFile[]>;
  /** The folder whose benchmarks the visitor has chosen. */
  readonly folder = signal<string | undefined>(undefined);
  /** The version of Go that the visitor has chosen. */
  readonly go = signal<string | undefined>(undefined);
  readonly files = computed((): SourceFile[] | undefined => {
    const written = this.draft.files.value;
    if (!this.scenario) return written.length > 0 ? written : FIRST_EXAMPLE;
    return this.original.value.value && withFiles(this.original.value.value, written);
  });
  /** All that the compiler needs. */
  readonly code = computed(
    (): ResultSource | undefined =>
      this.files.value && {
        scenario: this.scenario?.id,
        files: this.files.value,
        package: this.folder.value,
        go: this.go.value,
      },
  );

  constructor(
    readonly scenario?: Scenario,
    readonly draft = new Draft(scenario ? `benchpad.draft.${scenario.id}` : "benchpad.draft"),
    readonly bench = new Bench(),
  ) {
    this.approval = new Approval(draft);
    this.original = lazyJSON(scenario && assets.scenarios[scenario.id]?.source, "the scenario's source");
  }

  /** `isOverwrite` keeps what was there as an earlier draft. */
  write(changed: SourceFile[], isOverwrite = false): void {
    const isOriginal = ({ name, text }: SourceFile): boolean =>
      this.original.value.value?.some((file) => file.name === name && file.text === text) ?? false;
    const files = withFiles(this.source().files ?? [], changed).filter((file) => !isOriginal(file));
    if (isOverwrite) this.draft.replace(files);
    else this.draft.edit(files);
  }

  /** Takes a text in the Go playground's format apart. Any other is one file. */
  async split(file: SourceFile, firstName = FIRST_FILE_NAME): Promise<SourceFile[]> {
    if (this.scenario || !mayBeArchive(file.text)) return [file];
    const answer = this.compiler.ask({ source: {}, split: { ...file, name: firstName } });
    // A run that started meanwhile would get the text as one file. The first answer needs a download.
    void this.bench.attempt((stop, report) => {
      report({ state: "preparing", step: "Reading the files" });
      return Promise.race([
        answer.catch(() => {}),
        new Promise((end) => stop.addEventListener("abort", end)),
      ]);
    });
    const { files = [], problems } = await answer;
    if (problems?.[0]) throw new Error(`It was not taken apart: ${problems[0].message}.`);
    return files[0]?.text === file.text ? [file] : files;
  }

  /** The code as a result carries it: of a scenario, only the files that differ. */
  source(): ResultSource {
    return {
      scenario: this.scenario?.id,
      files: this.scenario ? this.draft.files.value : this.files.value,
      package: this.folder.value,
      go: this.go.value,
    };
  }

  /** An old version as a result carries it. */
  sourceOf(before: Before): ResultSource {
    return { files: this.files.value, package: this.folder.value, go: this.go.value, ...before };
  }

  /** With `before`, each benchmark is paired with that version of itself. */
  async run(job: Job, before?: Before, place?: Place): Promise<void> {
    const code = this.code.value;
    if (!code) return;
    if (place === "native") this.approval.give(before?.files);
    const source: Source = {
      code: this.scenario ? "scenario" : "benchmarks",
      text: this.source(),
      before: before && this.sourceOf(before),
      pin: (pins) => {
        source.text = { ...source.text, files: withFiles(source.text?.files ?? [], pins) };
        if (source.before && !before?.files) source.before = { ...source.before, files: source.text.files };
        this.takePins(code, pins);
      },
      build: async (stop, report, { profile }) => {
        // A profile needs the lines, and a pair needs two programs that were built alike.
        const ready = !profile && !before && !code.go && (await prebuiltOf(code, stop, report));
        const built = ready ? [ready] : await this.link(code, before, { stop, report }, source.pin);
        source.folder = built[0]?.data?.package;
        return built.map((each) => ({ ...each, wasm: limitMemory(each.wasm, memoryLimitOf(job)) }));
      },
    };
    await this.bench.run(job, source, place);
  }

  /** The old version goes first, so that the errors that remain are those of the files. */
  async link(
    code: ResultSource,
    before: Before | undefined,
    turn: Required<Turn>,
    onPinned?: PinListener,
  ): Promise<Built[]> {
    const oldCode = before && { ...code, ...before };
    // Where two versions of Go share the files, both have to accept their go.mod.
    const pinsOld = before?.go && !before.files && compareGo(before.go, code.go ?? "") < 0;
    const old =
      oldCode &&
      (await this.compiler
        .link(oldCode, turn, pinsOld ? onPinned : undefined)
        .catch((error) => this.blameOld(oldCode, error)));
    return [await this.compiler.link(code, turn, pinsOld ? undefined : onPinned), ...(old ? [old] : [])];
  }

  private blameOld(code: ResultSource, error: unknown): never {
    const { source, problems: [problem] = [] } = this.compiler.analysis.value ?? {};
    if (!problem || source !== code || error instanceof DownloadError) throw error;
    this.compiler.analysis.value = undefined;
    const place =
      code.files?.length === 1 ? `On its line ${problem.line}` : `At ${problem.file}:${problem.line}`;
    const withGo = code.go ? ` with Go ${code.go}` : "";
    throw new Error(`The old version does not compile${withGo}. ${place}: ${problem.message}`);
  }

  /** What was typed into go.mod or go.sum meanwhile is worth more. */
  private takePins({ files = [] }: ResultSource, pins: SourceFile[]): void {
    const textIn = (all: SourceFile[] = [], name: string): string | undefined =>
      all.find((file) => file.name === name)?.text;
    const now = this.files.value;
    const isSameCode = now?.some(({ name }) => name === files[0]?.name);
    if (isSameCode && pins.every(({ name }) => textIn(files, name) === textIn(now, name))) this.write(pins);
  }

  /** Completes go.mod and go.sum, as far as the code allows. */
  async pin(turn: Required<Turn>): Promise<void> {
    const code = this.code.value;
    if (code) this.takePins(code, await this.compiler.pins(code, turn));
  }

  /** For code that came from elsewhere, which nobody is editing. */
  async runOnce(job: Job, before?: Before): Promise<void> {
    await this.bench.attempt(() => this.original.load());
    await this.run(job, before);
    this.compiler.close();
  }

  /** Gets ready for Run, once somebody edits: the compiler at once, and the program if they then pause. */
  async getReady(isLatest: () => boolean, onCompiler: () => void): Promise<void> {
    const code = this.code.value;
    const { connection } = navigator as Navigator & { connection?: { saveData?: boolean } };
    if (!code || connection?.saveData) return;
    await Promise.all([this.compiler.prefetch(code), new Promise((end) => setTimeout(end, LINK_PAUSE_MS))]);
    if (!isLatest()) return;
    onCompiler();
    await this.compiler.linkAhead(code, isLatest);
    if (isLatest()) await loadProgram(new AbortController().signal).catch(() => {});
  }

  compile(view: View): void {
    const code = this.code.value;
    if (code)
      void this.bench.attempt(
        (stop, report) =>
          this.compiler.compile(code, view, { stop, report }, (pins) => this.takePins(code, pins)),
        () => this.compile(view),
      );
  }

  format(name: string): void {
    const source = this.code.value;
    if (!source) return;
    void this.bench.attempt(
      async (stop, report) => {
        const { text = "", problems } = await this.compiler.ask({ source, format: name }, { stop, report });
        if (problems) {
          this.compiler.analysis.value = { source, problems };
          throw new Error("The code cannot be formatted until its syntax errors are fixed.");
        }
        // The prose around a fence goes, so the whole is kept as an earlier draft.
        const isFenced = source.files?.some((file) => file.name === name && /^\s*(```|~~~)/m.test(file.text));
        // What was typed meanwhile is worth more than its layout.
        if (this.code.value === source) this.write([{ name, text }], isFenced);
      },
      () => this.format(name),
    );
  }

  close(): void {
    this.bench.stop();
    this.compiler.close();
  }
}

/** The old version in a result, unless that has been shared without its files. */
export const beforeOf = ({ files, go }: ResultSource = {}): Before | undefined =>
  files?.length ? { files, ...(go && { go }) } : undefined;

const workspaces = new Map<Scenario | undefined, Workspace>();

export function workspaceOf(scenario?: Scenario): Workspace {
  const workspace = workspaces.get(scenario) ?? new Workspace(scenario);
  workspaces.set(scenario, workspace);
  return workspace;
}

/** A workspace for someone else's code. The visitor's own draft stays as it is. */
export function borrowWorkspace(
  scenario: Scenario | undefined,
  source: ResultSource,
  bench?: Bench,
): Workspace {
  noteForeignCode();
  const workspace = new Workspace(
    scenario,
    new Draft("", () => ({ getItem: () => null, setItem() {} })),
    bench,
  );
  workspace.draft.edit(source.files ?? []);
  workspace.folder.value = source.package;
  workspace.go.value = source.go;
  return workspace;
}
