import type { ExportFormat, FormatsRequest, ResultDocument } from "../go-types.gen";
import { askFormats } from "./formats";

export const FILE_KINDS: Record<ExportFormat, { label: string; extension: string }> = {
  json: { label: "JSON", extension: "json" },
  bench: { label: "Go benchmark format", extension: "txt" },
  markdown: { label: "Markdown", extension: "md" },
  csv: { label: "CSV", extension: "csv" },
};

export function saveBlob(blob: Blob, name: string): void {
  const anchor = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(blob),
    download: name,
  });
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

export function fileStem(results: ResultDocument[]): string {
  const subjects = new Set(results.map(({ runs }) => runs[0]?.scenario ?? "source"));
  const [subject = ""] = subjects.size === 1 ? subjects : ["results"];
  return `benchpad-${subject
    .replace(/\.go$/, "")
    .replace(/[^\w-]+/g, "-")
    .slice(-40)}`;
}

export async function saveResults(format: ExportFormat, request: FormatsRequest): Promise<void> {
  const { text, error } = await askFormats({ ...request, export: format });
  if (error) throw new Error(error);
  // Without the mark, Excel takes a CSV file for another encoding.
  const content = new Blob([format === "csv" ? "\ufeff" : "", text ?? ""]);
  saveBlob(content, `${fileStem(request.results ?? [])}.${FILE_KINDS[format].extension}`);
}
