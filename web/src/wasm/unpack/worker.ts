// Unpacks one file, and answers with its content or with nothing.
import { unpack } from "./unpack";

addEventListener("message", ({ data }: MessageEvent<Uint8Array>) => {
  unpack(data).then(
    (content) => postMessage(content, { transfer: [content.buffer] }),
    () => postMessage(undefined),
  );
});
