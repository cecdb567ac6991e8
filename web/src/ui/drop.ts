import { useEffect } from "preact/hooks";

/** A file, with its path from what was dropped or chosen. */
export interface Chosen {
  file: File;
  path: string;
}

/** Listens on the window, since a browser leaves the page for a file that is dropped beside its target. */
export function useDrop(onDrop: (dropped: DataTransfer) => void): void {
  useEffect(() => {
    const take = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type === "drop") onDrop(event.dataTransfer);
    };
    const listening = new AbortController();
    addEventListener("dragover", take, listening);
    addEventListener("drop", take, listening);
    return () => listening.abort();
  });
}

/** Goes into folders, but not hidden ones, and stops after `most` files. It must be called during the event. */
export async function filesIn({ items }: DataTransfer, most: number): Promise<Chosen[]> {
  const found: Chosen[] = [];
  const entries: FileSystemEntry[] = [];
  for (const item of items) {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) entries.push(entry);
    else if (file) found.push({ file, path: file.name });
  }
  for (const entry of entries) {
    if (found.length > most) break;
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) =>
        (entry as FileSystemFileEntry).file(resolve, reject),
      );
      found.push({ file, path: entry.fullPath.slice(1) });
    } else if (!/^(\.|node_modules$|vendor$)/.test(entry.name)) {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      const next = (): Promise<FileSystemEntry[]> =>
        new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      for (let part = await next(); part.length > 0; part = await next()) entries.push(...part);
    }
  }
  return found;
}
