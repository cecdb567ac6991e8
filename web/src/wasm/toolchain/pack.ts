// Fetches the toolchain's parts, and keeps them by content. Its other half is internal/toolchain/manifest.
import { createStore, delMany, get, keys, set } from "idb-keyval";
import { type Manifest, OBJECTS, type Part } from "../../go-types.gen";
import { DownloadError, download } from "../../site/assets";
import type { Bytes } from "./messages";

const FOLDER = "toolchain/";
const AT_ONCE = 6;

/** IndexedDB, since Cache Storage is missing over plain HTTP. Where it is blocked or full, the HTTP cache is left. */
const store = createStore("benchpad-toolchain", "parts");

export async function quietly<T>(use: () => Promise<T>): Promise<T | undefined> {
  try {
    return await use();
  } catch {
    return undefined;
  }
}

/** One for each version of Go, the site's own first. There is none while they are still being built. */
export async function fetchManifests(): Promise<Manifest[]> {
  const response = await quietly(() =>
    fetch(new URL(`${FOLDER}manifest.json`, document.baseURI), { cache: "no-cache" }),
  );
  if (response?.status === 404) return [];
  const manifest: Manifest | undefined = response?.ok ? await quietly(() => response.json()) : undefined;
  if (!manifest?.programs) {
    throw new DownloadError(
      "the compiler's list of parts",
      response ? "the server sent something else" : "the connection failed",
    );
  }
  const all = [manifest, ...(manifest.others ?? [])];
  void quietly(() => forgetOthers(all));
  return all;
}

async function forgetOthers(manifests: Manifest[]): Promise<void> {
  const current = new Set(
    manifests
      .flatMap(({ programs, archives }) => [programs, ...Object.values(archives)])
      .flatMap((parts) => Object.values(parts).map(({ file }) => file)),
  );
  await delMany(
    (await keys<string>(store)).filter((file) => !current.has(file)),
    store,
  );
}

/** These packages, and all that they need to be linked. */
export function closureOf({ archives }: Manifest, imports: string[]): string[] {
  const packages = archives[OBJECTS] ?? {};
  const found = new Set(["runtime", ...imports]);
  for (const path of found) for (const other of packages[path]?.imports ?? []) found.add(other);
  return [...found].filter((path) => path in packages);
}

/** Hands each part's file to `use` as soon as it is there, still packed. Progress is told only of what has to be downloaded. */
export async function fetchParts(
  parts: Part[],
  stop: AbortSignal,
  onProgress: (done: number, totalBytes: number) => void,
  use: (file: string, packed: Bytes) => Promise<void>,
): Promise<void> {
  const uses: Promise<void>[] = [];
  const found = (file: string, packed: Bytes): void => {
    const used = use(file, packed);
    // Its failure is thrown in the end, unless a download's comes first.
    used.catch(() => {});
    uses.push(used);
  };
  const missing: Part[] = [];
  await Promise.all(
    [...new Map(parts.map((part) => [part.file, part])).values()].map(async (part) => {
      const kept = await quietly(() => get<Bytes>(part.file, store));
      if (kept?.length === part.bytes) found(part.file, kept);
      else missing.push(part);
    }),
  );
  missing.sort((a, b) => a.bytes - b.bytes);
  const total = missing.reduce((sum, { bytes }) => sum + bytes, 0);
  let received = 0;
  const fetchRest = async (): Promise<void> => {
    for (let next = missing.pop(); next; next = missing.pop()) {
      const { file, bytes } = next;
      let counted = 0;
      const content = await download({ path: FOLDER + file, bytes }, "the Go compiler", stop, (done) => {
        received += done * bytes - counted;
        counted = done * bytes;
        onProgress(received / total, total);
      });
      found(file, content);
      await quietly(() => set(file, content, store));
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, fetchRest));
  await Promise.all(uses);
}
