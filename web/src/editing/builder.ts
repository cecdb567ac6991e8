import {
  type Answer,
  type AssistAnswer,
  type AssistQuestion,
  type Build,
  type BuildRequest,
  type BuildStep,
  type Manifest,
  OBJECTS,
  PROXY_FOLDER,
  type Problem,
  type Question,
  type ResultSource,
} from "../go-types.gen";
import type { Report } from "../run/activity";
import { describeDevice } from "../wasm/engine/machine";
import type { Bytes } from "../wasm/toolchain/messages";
import { closureOf } from "../wasm/toolchain/pack";
import { type DownloadListener, Tools, type Wanted } from "../wasm/toolchain/tools";
import { compiledKey, fetchFromProxy, forget, keep, recall } from "./modules";
import { inOrder } from "./schedule";

/** One piece of work. Without `report` it is in the background, and asks no module proxy for anything. */
export interface Turn {
  stop: AbortSignal;
  report?: Report;
}

const progressOf =
  ({ report }: Turn): DownloadListener =>
  (done, bytes) =>
    report?.({ state: "downloading", done, bytes });
const inProxyFolder = (name: string): string => `${PROXY_FOLDER}/${name}`;

/** They come in one file. */
const TOOLS = ["compile", "link"];

/** What compiling a large package takes. */
const COMPILER_BYTES = 512 * 2 ** 20;

function compilersAtOnce(): number {
  const { cores, memoryBudget } = describeDevice();
  return Math.max(1, Math.min(cores, Math.floor(memoryBudget / COMPILER_BYTES)));
}

/** Carries out what internal/toolchain/editor plans. It takes one call at a time. */
export class Builder {
  private readonly tools: Tools;
  private readonly standard: Record<string, string[]>;
  /** The archive of each module's package, as WebAssembly last had it. */
  private compiled: Record<string, string> = {};
  /** The download that `prefetch` has begun, and who is told of it. */
  private fetching?: Promise<void>;
  private onFetched?: DownloadListener;

  constructor(readonly manifest: Manifest) {
    this.tools = new Tools(manifest);
    this.standard = Object.fromEntries(
      Object.entries(manifest.archives).map(([kind, parts]) => [kind, Object.keys(parts)]),
    );
  }

  ask(question: Question, turn: Turn): Promise<Answer> {
    return this.tools.ask("editor", { ...question, standard: this.standard }, turn.stop, progressOf(turn));
  }

  /** Loads what every build needs. It may overlap any other call, and a failure comes again in the build. */
  prefetch(stop: AbortSignal): Promise<void> {
    const archives = { wasm: ["testing"], [OBJECTS]: closureOf(this.manifest, ["testing"]) };
    this.fetching ??= this.tools
      .load({ programs: TOOLS, archives }, stop, (...progress) => this.onFetched?.(...progress))
      .catch(() => {});
    return this.fetching;
  }

  /** Its answer still has needs if they cannot be met in the background. */
  async plan(source: ResultSource, request: BuildRequest, turn: Turn): Promise<Answer> {
    const absent: Record<string, string> = {};
    for (;;) {
      const answer = await this.ask(
        { source, plan: { ...request, toolchain: this.manifest.id, godebug: this.manifest.godebug, absent } },
        turn,
      );
      if (answer.damaged) {
        await forget(answer.damaged);
        await this.tools.perform({ remove: answer.damaged.map(inProxyFolder) }, turn.stop);
      }
      if (!answer.needs) return answer;
      const found = new Map<string, Bytes | string | undefined>();
      for (const name of answer.needs) found.set(name, await recall(name));
      const missing = answer.needs.filter((name) => !found.get(name));
      if (missing.length > 0) {
        if (!turn.report) return answer;
        const fetched = await fetchFromProxy(missing, turn.stop, turn.report);
        for (const [at, name] of missing.entries()) found.set(name, fetched[at]);
      }
      const files: Record<string, Bytes> = {};
      for (const [name, content = ""] of found) {
        if (typeof content === "string") absent[name] = content;
        else files[inProxyFolder(name)] = content;
      }
      await this.tools.perform({ files }, turn.stop);
    }
  }

  /** Returns the errors, or nothing if that would take too much for the background: the compiler's download, or a module's package. */
  async compile(build: Build, turn: Turn): Promise<Problem[] | undefined> {
    const { stop, report } = turn;
    if (!report && !this.tools.has("compile")) return undefined;
    const steps: BuildStep[] = [];
    for (const step of build.steps) if (!step.isDone && !(await this.restore(step, stop))) steps.push(step);
    if (!report && steps.some(({ failure }) => failure)) return undefined;
    this.onFetched = progressOf(turn);
    await this.fetching;
    await this.tools.load(this.wantedFor(build, steps), stop, progressOf(turn));
    let [count, hasHelpers] = [0, false];
    const failed = await inOrder(steps, compilersAtOnce(), (step, isAlone) => {
      count++;
      hasHelpers ||= !isAlone;
      report?.({
        state: "preparing",
        step: step.failure ? `Compiling package ${count} of ${steps.length}` : "Compiling",
      });
      return this.compileStep(step, build.target, isAlone, stop);
    }).finally(() => hasHelpers && this.tools.perform({ dismiss: true }, stop));
    if (failed.length > 0)
      return (await this.ask({ source: {}, read: failed, failed: true }, turn)).problems ?? [];
    if (build.target === "wasm")
      this.compiled = Object.fromEntries(
        build.steps.flatMap((step) => (step.failure ? [[step.package, step.output]] : [])),
      );
    return [];
  }

  async link({ link = [], runner = "" }: Build, stop: AbortSignal): Promise<Uint8Array> {
    const run = { argv: ["link", ...link], target: "wasm" };
    const { failed, output, copied } = await this.tools.perform(
      { remove: [runner], run, copy: runner },
      stop,
    );
    if (failed || !copied) throw new Error(`The program could not be linked: ${output.slice(0, 2000)}`);
    return copied;
  }

  async assist(question: AssistQuestion, turn: Turn): Promise<AssistAnswer> {
    const whole = { ...question, standard: this.standard.wasm, compiled: this.compiled };
    const ask = (): Promise<AssistAnswer> => this.tools.ask("assist", whole, turn.stop, progressOf(turn));
    const answer = await ask();
    if (!answer.needs) return answer;
    await this.tools.load({ archives: { wasm: answer.needs } }, turn.stop, progressOf(turn));
    return ask();
  }

  close(): void {
    this.tools.close();
    this.compiled = {};
    this.fetching = undefined;
  }

  /** Reports whether it compiled. */
  private async compileStep(
    step: BuildStep,
    target: string,
    isAlone: boolean,
    stop: AbortSignal,
  ): Promise<boolean> {
    const run = { argv: ["compile", ...step.args], target, log: step.log };
    const aside = isAlone ? undefined : { inputs: step.inputs ?? [], output: step.output };
    const { failed, output, copied } = await this.tools.perform(
      { run, aside, copy: step.failure && step.output },
      stop,
    );
    if (failed) {
      await this.tools.perform({ remove: [step.output] }, stop);
      if (output) throw new Error(output);
      return false;
    }
    if (copied) void keep(compiledKey(this.manifest.id, step.output), copied);
    return true;
  }

  private async restore({ failure, output }: BuildStep, stop: AbortSignal): Promise<boolean> {
    const kept = failure && (await recall(compiledKey(this.manifest.id, output)));
    if (kept) await this.tools.perform({ files: { [output]: kept } }, stop);
    return kept !== undefined;
  }

  private wantedFor({ target, steps: all, link }: Build, steps: BuildStep[]): Wanted {
    const importsOf = (some: BuildStep[]): string[] => some.flatMap(({ standard = [] }) => standard);
    const objects = link ? closureOf(this.manifest, importsOf(all)) : [];
    return { programs: TOOLS, archives: { [target]: importsOf(steps), [OBJECTS]: objects } };
  }
}
