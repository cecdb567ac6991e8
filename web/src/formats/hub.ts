// Talks to a server with a store. The other half is internal/site/hub.

const PATIENCE_MS = 15_000;

/** Throws an error that says what the hub said, or that it did not answer. */
export async function askHub<T>(hub: string, method: string, path: string, body?: unknown): Promise<T> {
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), PATIENCE_MS);
  const { host } = new URL(hub);
  try {
    const response = await fetch(new URL(path, hub), {
      ...{ method, signal: late.signal, credentials: "omit", referrerPolicy: "no-referrer" },
      body: body === undefined ? undefined : JSON.stringify(body),
    }).catch(() => Promise.reject(new Error(`${host} did not answer.`)));
    if (response.status === 204) return undefined as T;
    if (response.ok)
      return await response.json().catch(() => Promise.reject(new Error(`${host} is not a hub.`)));
    const isText = response.headers.get("content-type")?.startsWith("text/plain");
    throw new Error(
      `${host} answered ${response.status}${isText ? `: ${(await response.text()).trim().slice(0, 300)}` : ""}.`,
    );
  } finally {
    clearTimeout(timer);
  }
}
