import type { Asset } from "../../go-types.gen";
import { assets, DownloadError, distrust, download, loadScript } from "../../site/assets";

/** Unpacks in a worker, since it would hold up the page for a fifth of a second. `what` names it in an error. */
export async function unpacked(
  packed: Promise<Uint8Array>,
  what: string,
  stop: AbortSignal,
): Promise<Uint8Array<ArrayBuffer>> {
  const [content, script] = await Promise.all([packed, loadScript(assets.unpack, what, stop)]);
  const worker = new Worker(script, { name: "unpack" });
  return new Promise<Uint8Array<ArrayBuffer>>((resolve, reject) => {
    worker.onmessage = ({ data }) =>
      data ? resolve(data) : reject(new DownloadError(what, "the file is damaged"));
    worker.onerror = (event) =>
      reject(new Error(`This browser could not unpack ${what}: ${event.message || "it refused a worker"}`));
    worker.postMessage(content);
  }).finally(() => worker.terminate());
}

export async function downloadPacked(
  asset: Asset,
  what: string,
  stop: AbortSignal,
  onProgress?: (done: number) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  try {
    return await unpacked(download(asset, what, stop, onProgress), what, stop);
  } catch (error) {
    distrust(asset);
    throw error;
  }
}
