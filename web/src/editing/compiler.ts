import { signal } from "@preact/signals";
import { messageOf } from "../errors";
import type {
  Answer,
  AssistAnswer,
  AssistQuestion,
  CompiledFunction,
  Manifest,
  Mark,
  Outline,
  Problem,
  Question,
  ResultSource,
  SourceFile,
} from "../go-types.gen";
import type { Activity } from "../run/activity";
import type { Built } from "../run/bench";
import { checkRelease } from "../site/release";
import { fetchManifests } from "../wasm/toolchain/pack";
import { Builder, type Turn } from "./builder";
import { areSameFiles, goFilesFrom } from "./file";
import { forgetOtherToolchains } from "./modules";

const POLL_MS = 3000;
const WAITING: Activity = { state: "preparing", step: "Waiting for the compiler" };

/** What sets an old version apart from the code: its files, or its version of Go. */
export type Before = Pick<ResultSource, "files" | "go">;

export const compareGo = (a: string, b: string): number => a.localeCompare(b, "en", { numeric: true });

/** What the editor shows of the compiler's work. */
export interface View {
  target: string;
  hasAssembly: boolean;
  /** An old version, whose assembly is wanted too. */
  before?: Before;
}

/** What is known of one state of the files. */
export interface Analysis {
  source: ResultSource;
  problems: Problem[];
  outline?: Outline;
  /** Set once the compiler has had its say. Its marks and functions are for this view. */
  view?: View;
  marks?: Mark[];
  functions?: CompiledFunction[];
  oldFunctions?: CompiledFunction[];
  /** Why code that builds for WebAssembly does not build for the view's target. */
  targetProblems?: Problem[];
  /** Set if the problems are those of a run's build. They stand until the files change. */
  isOfRun?: boolean;
}

/** Takes a go.mod and a go.sum that are to replace those of the files. */
export type PinListener = (files: SourceFile[]) => void;

interface Linked {
  source: ResultSource;
  built: Built;
  outline: Outline;
  pins?: SourceFile[];
}

type Inspection = Pick<Analysis, "problems" | "outline" | "marks" | "functions">;

/** Turns the editor's files into problems, marks and a program. Calls wait for those before them. */
export class Compiler {
  readonly analysis = signal<Analysis | undefined>(undefined);
  readonly isBeingBuilt = signal(false);
  /** Why a check in the background failed. */
  readonly trouble = signal<string | undefined>(undefined);
  /** One for each version of Go, the site's own first. */
  readonly manifests = signal<Manifest[]>([]);
  /** Those of the last two versions of Go, the latest first. */
  private builders: Builder[] = [];
  private queue: Promise<unknown> = Promise.resolve();
  /** The last two programs, since an edit is paired with the version before it. */
  private linked: Linked[] = [];
  /** One that was linked before anybody asked for it. */
  private ahead?: Linked;
  private closer = new AbortController();

  /** Does what it can with no large download. `typedIn` names a file that has been edited. A later call outdates this one. */
  check(source: ResultSource, view: View, typedIn: string | undefined, isLatest: () => boolean): void {
    const stop = this.closer.signal;
    this.inTurn(source, { stop }, async (builder) => {
      const known = this.analysis.value;
      if (!isLatest() || (known?.source === source && (known.view === view || known.isOfRun))) return;
      const analysis = await this.analyse(source, view, { stop });
      this.analysis.value = analysis;
      if (isLatest()) await this.addProblemsOfWasm(builder, analysis, { stop });
      if (analysis.view || analysis.problems.length > 0 || !typedIn?.endsWith(".go") || !isLatest()) return;
      const { problems } = await builder.assist({ source, file: typedIn }, { stop });
      if (problems) this.analysis.value = { ...analysis, problems };
    }).then(
      () => {
        this.trouble.value = undefined;
      },
      (error) => {
        if (!stop.aborted) this.trouble.value = messageOf(error);
      },
    );
  }

  /** Downloads the compiler, without holding up other calls. It never fails. */
  async prefetch({ go }: ResultSource): Promise<void> {
    const stop = this.closer.signal;
    await this.open(go, stop).then(
      (builder) => builder.prefetch(stop),
      () => {},
    );
  }

  /** Links the program that Run will want, if that takes no more than a check does. */
  async linkAhead(source: ResultSource, isLatest: () => boolean): Promise<void> {
    const turn = { stop: this.closer.signal };
    await this.inTurn(source, turn, async (builder) => {
      if (isLatest() && !this.linkedOf(source)) this.ahead = await this.build(builder, source, turn);
    }).catch(() => {});
  }

  /** Compiles the files for their marks, and throws if they have errors. */
  compile(source: ResultSource, view: View, turn: Required<Turn>, onPinned: PinListener): Promise<void> {
    return this.inTurn(source, turn, async (builder) => {
      this.analysis.value = await this.analyse(source, view, turn, onPinned);
      await this.addProblemsOfWasm(builder, this.analysis.value, turn);
      refuse(this.analysis.value.problems);
    });
  }

  link(source: ResultSource, turn: Required<Turn>, onPinned?: PinListener): Promise<Built> {
    return this.inTurn(source, turn, async (builder) => {
      const { built, outline, pins } = this.linkedOf(source) ?? (await this.build(builder, source, turn));
      // Not before, since pins change the files, and the errors of a failed build would go with them.
      if (pins) onPinned?.(pins);
      this.linked = [
        { source, built, outline, pins },
        ...this.linked.filter((each) => each.built !== built),
      ].slice(0, 2);
      const known = this.analysis.value;
      // Run may have come before any check, and the outline may then be of other code.
      if (known?.source !== source || known.isOfRun) this.analysis.value = { source, outline, problems: [] };
      return built;
    });
  }

  assembly(source: ResultSource, target: string, turn: Required<Turn>): Promise<CompiledFunction[]> {
    return this.inTurn(source, turn, async () => {
      const {
        problems,
        targetProblems = [],
        functions = [],
      } = await this.analyse(source, { target, hasAssembly: true }, turn);
      refuse([...problems, ...targetProblems]);
      return functions;
    });
  }

  /** Returns go.mod and go.sum, if they need a change. */
  pins(source: ResultSource, turn: Required<Turn>): Promise<SourceFile[]> {
    return this.inTurn(source, turn, async (builder) => (await builder.plan(source, {}, turn)).files ?? []);
  }

  /** For a question that needs no compiler. With `report`, it is a step of something that Stop can end. */
  ask(question: Question, turn: Turn = { stop: this.closer.signal }): Promise<Answer> {
    return this.inTurn(question.source, turn, (builder) => builder.ask(question, turn));
  }

  /** Help is never worth an error message. */
  assist(question: AssistQuestion): Promise<AssistAnswer> {
    const turn = { stop: this.closer.signal };
    return this.inTurn(question.source, turn, (builder) => builder.assist(question, turn)).catch(() => ({}));
  }

  /** Ends the worker. The next call starts a new one. */
  close(): void {
    this.closer.abort();
    this.closer = new AbortController();
    for (const builder of this.builders) builder.close();
    [this.linked, this.ahead] = [[], undefined];
  }

  private linkedOf({ files = [], go, package: folder }: ResultSource): Linked | undefined {
    return [...this.linked, this.ahead].find(
      (each) =>
        each &&
        each.source.package === folder &&
        each.source.go === go &&
        areSameFiles(each.source.files ?? [], files),
    );
  }

  private inTurn<T>(
    { go }: ResultSource,
    { stop, report }: Turn,
    work: (builder: Builder) => Promise<T>,
  ): Promise<T> {
    report?.(WAITING);
    // Stop must not wait for a check that is ahead in the queue.
    const onStop = (): void => void (report && this.close());
    stop.addEventListener("abort", onStop);
    const result = this.queue
      .then(async () => work(await this.open(go, stop)))
      .finally(() => stop.removeEventListener("abort", onStop));
    this.queue = result.catch(() => {});
    return result;
  }

  private async build(builder: Builder, source: ResultSource, turn: Turn): Promise<Linked> {
    turn.report?.({ state: "preparing", step: "Compiling" });
    const { outline, build, files, problems: unplanned = [] } = await builder.plan(source, {}, turn);
    if (outline?.unrunnable) throw new Error(outline.unrunnable);
    const problems = build ? await builder.compile(build, turn) : unplanned;
    if (!problems) throw new Error("It is too much for the background.");
    if (turn.report && (!build || problems.length > 0))
      this.analysis.value = { source, outline, problems, isOfRun: true };
    refuse(problems);
    if (!build || !outline) throw new Error("The code could not be read.");
    turn.report?.({ state: "preparing", step: "Linking" });
    const built = {
      wasm: await builder.link(build, turn.stop),
      goVersion: `go${builder.manifest.go}`,
      clues: outline.clues,
      claims: outline.claims,
      withAssembly: build.withAssembly,
      files: goFilesFrom(source.files ?? [], outline.folder),
      data: { files: source.files, package: outline.folder },
    };
    return { source, built, outline, pins: files };
  }

  /** Errors are always those of WebAssembly, since that is what runs. */
  private async analyse(
    source: ResultSource,
    view: View,
    turn: Turn,
    onPinned?: PinListener,
  ): Promise<Analysis> {
    const inspect = async (of: ResultSource, target: string, onFiles?: PinListener): Promise<Inspection> => {
      const builder = await this.open(of.go, turn.stop);
      const {
        outline,
        build,
        files,
        problems: unplanned = [],
      } = await builder.plan(of, { inspect: target, assembly: view.hasAssembly }, turn);
      const problems = build && (await builder.compile(build, turn));
      if (!build || problems?.length !== 0) return { outline, problems: problems ?? unplanned };
      if (files) onFiles?.(files);
      const { marks = [], functions } = await builder.ask(
        { source: {}, read: build.steps.filter(({ failure }) => !failure) },
        turn,
      );
      return { outline, problems, marks, functions };
    };
    const own = await inspect(source, view.target, onPinned);
    if (own.marks) {
      const old =
        view.hasAssembly && view.before
          ? await inspect({ ...source, ...view.before }, view.target)
          : undefined;
      return { ...own, source, view, oldFunctions: old?.functions };
    }
    const { outline, problems, marks } =
      view.target === "wasm" ? own : await inspect(source, "wasm", onPinned);
    return { source, outline, problems, ...(marks && { view, targetProblems: own.problems }) };
  }

  /** Code may compile for the marks' target and not for WebAssembly. This also does the first steps of the next run. */
  private async addProblemsOfWasm(builder: Builder, analysis: Analysis, turn: Turn): Promise<void> {
    if (!analysis.marks || analysis.view?.target === "wasm") return;
    const { build } = await builder.plan(analysis.source, {}, turn);
    const problems = build && (await builder.compile({ ...build, link: undefined }, turn));
    if (problems?.length) this.analysis.value = { ...analysis, problems };
  }

  private async open(go: string | undefined, stop: AbortSignal): Promise<Builder> {
    const all = await this.loadManifests(stop);
    const manifest = all.find((each) => each.go === (go ?? each.go));
    if (!manifest) {
      const offered = all.map((each) => each.go).join(", ");
      throw new Error(
        `This site has no Go ${go}, only ${offered}. To use one of those, choose it in the editor.`,
      );
    }
    const builder = this.builders.find((each) => each.manifest === manifest) ?? new Builder(manifest);
    this.builders = [...new Set([builder, ...this.builders])];
    for (const unused of this.builders.splice(2)) unused.close();
    return builder;
  }

  private async loadManifests(stop: AbortSignal): Promise<Manifest[]> {
    stop.throwIfAborted();
    while (this.manifests.value.length === 0) {
      const manifests = await fetchManifests();
      await checkRelease();
      this.isBeingBuilt.value = manifests.length === 0;
      this.manifests.value = manifests;
      if (manifests.length > 0) void forgetOtherToolchains(manifests.map(({ id }) => id));
      else await pause(stop);
    }
    return this.manifests.value;
  }
}

function refuse({ length }: Problem[]): void {
  if (length > 0)
    throw new Error(`The code has ${length === 1 ? "an error" : `${length} errors`}, listed under it.`);
}

async function pause(stop: AbortSignal): Promise<void> {
  stop.throwIfAborted();
  await new Promise((resolve) => {
    setTimeout(resolve, POLL_MS);
    stop.addEventListener("abort", resolve, { once: true });
  });
  stop.throwIfAborted();
}
