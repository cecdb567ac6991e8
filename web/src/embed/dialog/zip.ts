import { type Zippable, zipSync } from "fflate";
import { askFormats, base64Of, bytesOf } from "../../formats/formats";
import type { Asset, Embedding, ExportedProgram, Kit } from "../../go-types.gen";
import { download } from "../../site/assets";
import { lazyJSON } from "../../site/lazy";
import type { OwnCode } from "./choices";

declare const BUILD_KIT: Asset;
declare const BUILD_GO_VERSION: string;

const kit = lazyJSON<Kit>(BUILD_KIT, "the list of a demo's files");

/** Go decides what is in the folder, as it does for the command line. */
export async function zipOf(
  request: Embedding,
  code: OwnCode | undefined,
  name: string,
  stop: AbortSignal,
): Promise<Blob> {
  const compiled = code && {
    program: programOf(code),
    wasm: await base64Of(new Blob([(await code.link(stop)).slice()])),
  };
  const { embedded, error } = await askFormats(
    { embed: { ...request, order: { ...request.order, ...compiled }, kit: await kit.get() } },
    stop,
  );
  if (!embedded?.folder || error) throw new Error(error);
  const files: Zippable = {};
  for (const [path, content] of Object.entries(embedded.folder.made))
    files[`${name}/${path}`] = bytesOf(content);
  await Promise.all(
    embedded.folder.copied.map(async (asset) => {
      files[`${name}/${asset.path}`] = await download(asset, "a file of the demo", stop);
    }),
  );
  // The large files are packed already.
  return new Blob([zipSync(files, { level: 0 }) as Uint8Array<ArrayBuffer>], { type: "application/zip" });
}

function programOf({ source, flags, benchmarks, clues }: OwnCode): ExportedProgram {
  const functions = source.scenario
    ? undefined
    : benchmarks.map((id) => `Benchmark${id === "Benchmark" ? "" : id}`);
  const name = source.files?.[0]?.name ?? "";
  return { name, source, flags, functions, clues, goVersion: BUILD_GO_VERSION, wasm: { path: "", bytes: 0 } };
}
