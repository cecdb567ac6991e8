import { zipSync } from "fflate";
import { messageOf } from "../errors";
import { saveBlob } from "../formats/save";
import { contentOf } from "../wasm/sandbox/data";
import type { Workspace } from "./workspace";

const NAME = "benchmarks";

/** Saves the files as a folder in which go test works, or as one file in the Go playground's format. */
export function download(workspace: Workspace, kind: "zip" | "txtar"): void {
  void workspace.bench.attempt(
    async (stop, report) => {
      // Without its go.sum, go test would refuse a module.
      const unpinned = kind === "zip" && (await workspace.pin({ stop, report }).then(() => false, messageOf));
      const source = workspace.code.value ?? {};
      const {
        files = [],
        text = "",
        problems,
      } = await workspace.compiler.ask(
        { source, forGo: kind === "zip", join: kind === "txtar" },
        { stop, report },
      );
      const [problem] = problems ?? [];
      if (problem)
        throw new Error(
          `Nothing was saved: ${problem.line > 0 ? "correct the errors first, or save it as .txtar" : problem.message}.`,
        );
      const content =
        kind === "txtar"
          ? text
          : zipSync(Object.fromEntries(files.map((file) => [`${NAME}/${file.name}`, contentOf(file)])));
      saveBlob(new Blob([content as string | Uint8Array<ArrayBuffer>]), `${NAME}.${kind}`);
      if (unpinned) throw new Error(`It was saved, but needs go mod tidy. ${unpinned}`);
    },
    () => download(workspace, kind),
  );
}
