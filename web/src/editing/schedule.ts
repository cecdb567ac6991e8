import type { BuildStep } from "../go-types.gen";

type Ordered = Pick<BuildStep, "inputs" | "output">;

/**
 * Does each step once those that make its inputs are done, and at most `width` at once. After a failure it starts
 * no more, and returns the failure of the earliest step. It settles only when no step is under way.
 */
export async function inOrder<Step extends Ordered, Failure>(
  steps: Step[],
  width: number,
  perform: (step: Step, isAlone: boolean) => Promise<Failure | undefined>,
): Promise<Failure | undefined> {
  const unmade = new Set(steps.map(({ output }) => output));
  const started = new Map<Step, Promise<Failure | undefined>>();
  const running = new Set<Promise<unknown>>();
  let hasFailed = false;
  do {
    const ready = steps.filter(
      (step) => !started.has(step) && !step.inputs?.some((path) => unmade.has(path)),
    );
    const starting = hasFailed ? [] : ready.slice(0, width - running.size);
    const isAlone = running.size + starting.length === 1;
    for (const step of starting) {
      const outcome = perform(step, isAlone);
      const ended: Promise<unknown> = outcome
        .then(
          (failure) => failure === undefined,
          () => false,
        )
        .then((isMade) => {
          if (isMade) unmade.delete(step.output);
          else hasFailed = true;
          running.delete(ended);
        });
      started.set(step, outcome);
      running.add(ended);
    }
  } while (running.size > 0 && (await Promise.race(running).then(() => true)));
  const outcomes = await Promise.all(steps.map((step) => started.get(step)));
  return outcomes.find((failure) => failure !== undefined);
}
