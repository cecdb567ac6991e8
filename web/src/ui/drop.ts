import { useEffect } from "preact/hooks";

/** Listens on the window, since a browser leaves the page for a file that is dropped beside its target. */
export function useDroppedFiles(onDrop: (files: File[]) => void): void {
  useEffect(() => {
    const take = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type === "drop") onDrop([...event.dataTransfer.files]);
    };
    const listening = new AbortController();
    addEventListener("dragover", take, listening);
    addEventListener("drop", take, listening);
    return () => listening.abort();
  });
}
