import type { BuildStep } from "../go-types.gen";

type Ordered = Pick<BuildStep, "inputs" | "output">;

/**
 * Does each step once those that make its inputs have gone well, and at most `width` at once. It returns those that
 * failed. After an error it starts no more, and throws that once no step is under way.
 */
export async function inOrder<Step extends Ordered>(
  steps: Step[],
  width: number,
  perform: (step: Step, isAlone: boolean) => Promise<boolean>,
): Promise<Step[]> {
  const unmade = new Set(steps.map(({ output }) => output));
  const started = new Set<Step>();
  const running = new Set<Promise<unknown>>();
  const errors: unknown[] = [];
  for (;;) {
    const ready = steps.filter(
      (step) => !started.has(step) && !step.inputs?.some((path) => unmade.has(path)),
    );
    const starting = errors.length > 0 ? [] : ready.slice(0, width - running.size);
    const isAlone = running.size + starting.length === 1;
    for (const step of starting) {
      const ended: Promise<unknown> = perform(step, isAlone)
        .then(
          (isMade) => isMade && unmade.delete(step.output),
          (error) => errors.push(error),
        )
        .then(() => running.delete(ended));
      started.add(step);
      running.add(ended);
    }
    if (running.size === 0) break;
    await Promise.race(running);
  }
  if (errors.length > 0) throw errors[0];
  return steps.filter((step) => started.has(step) && unmade.has(step.output));
}
