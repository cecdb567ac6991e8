// Native runs, which benchpad serve --native offers. The other half is internal/host/local.
import { signal } from "@preact/signals";
import {
  type EngineEvent,
  NATIVE_ROUTE,
  type NativeOrder,
  type Outcome,
  type Progress,
} from "../go-types.gen";

const KEY = "benchpad.native";
const GONE = "The native run ended early: benchpad serve --native does not answer. Start it again.";

/** Set once the server has accepted it. */
const nativeSecret = signal<string | undefined>(undefined);

export const ifOffered = <T>(natively: T): T | undefined => (nativeSecret.value ? natively : undefined);

function post(action: string, secret = nativeSecret.value, body?: NativeOrder): Promise<Response> {
  return fetch(NATIVE_ROUTE + action, {
    method: "POST",
    headers: { authorization: `Bearer ${secret}` },
    body: body && JSON.stringify(body),
  });
}

/** Takes the secret that the address has brought, or else the one that an earlier tab has kept. */
export async function connectNatively(given?: string): Promise<void> {
  // In another site's frame, a click may not be what it seems.
  if (window.top !== window) return;
  try {
    const secret = given ?? localStorage.getItem(KEY);
    if (!secret) return;
    if ((await post("check", secret)).status === 204) {
      nativeSecret.value = secret;
      localStorage.setItem(KEY, secret);
    } else if (localStorage.getItem(KEY) === secret) localStorage.removeItem(KEY);
  } catch {
    // Without the server there is nothing to offer, and without storage only this tab has it.
  }
}

/** Aborting `stop` resolves it with the finished rounds. */
export async function measureNatively(
  order: NativeOrder,
  stop: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<Outcome> {
  const response = await post("run", undefined, order).catch(() => Promise.reject(new Error(GONE)));
  if (!response.ok || !response.body) throw new Error((await response.text()).trim());
  const halt = (): void => void post("stop").catch(() => {});
  if (stop.aborted) halt();
  stop.addEventListener("abort", halt);
  try {
    for await (const line of linesOf(response.body)) {
      const { progress, outcome }: EngineEvent = JSON.parse(line);
      if (outcome) return outcome;
      if (progress) onProgress(progress);
    }
    throw new Error(GONE);
  } finally {
    stop.removeEventListener("abort", halt);
  }
}

async function* linesOf(body: ReadableStream<Uint8Array<ArrayBuffer>>): AsyncGenerator<string> {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  const read = () => reader.read().catch(() => Promise.reject(new Error(GONE)));
  let rest = "";
  for (let part = await read(); !part.done; part = await read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines;
  }
}
