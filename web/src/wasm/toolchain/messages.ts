export type Bytes = Uint8Array<ArrayBuffer>;

/** A packed file, and the programs or the archives in it. Without `to`, one is the whole of it. */
export interface PackedFile {
  packed: Bytes;
  hasPrograms: boolean;
  places: { path: string; from?: number; to?: number }[];
}

/** To a tools' worker, which does these in order, and answers on the task's port. What it is given is kept for later tasks. */
export interface Task {
  load?: PackedFile;
  /** Programs that another worker has compiled. */
  modules?: Map<string, WebAssembly.Module>;
  files?: Record<string, Bytes>;
  remove?: string[];
  /** A program's name and its arguments, the target's GOARCH, and a file for what it prints. */
  run?: { argv: string[]; target: string; log?: string };
  /** With the files that the run reads and the one that it writes, a helper does it. Other tasks need not wait for that. */
  aside?: { inputs: string[]; output: string };
  /** Ends the helpers, with whatever they are doing. */
  dismiss?: boolean;
  /** A question for a program that stays running. */
  ask?: { program: string; text: string };
  /** A file to hand back. */
  copy?: string;
}

export interface Done {
  /** The answer, or what was printed if there is no log. */
  output: string;
  failed: boolean;
  copied?: Bytes;
}

/** It never settles if the worker ends first. */
export function send(worker: Worker, task: Task, transfer: Transferable[] = []): Promise<Done> {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(task, [port2, ...transfer]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => {
      port1.close();
      resolve(data);
    };
  });
}
