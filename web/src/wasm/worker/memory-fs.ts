// The part of Node's file system that Go's js/wasm port calls, held in memory.

type Callback = (error: Error | null, result?: unknown) => void;

interface Entry {
  /** Absent for a folder. It may be longer than the file. */
  data?: Uint8Array;
  size: number;
  discards?: boolean;
}

interface Handle {
  entry: Entry;
  position: number;
  appends: boolean;
}

export interface Streams {
  write(descriptor: number, bytes: Uint8Array): void;
  /** Resolves with the next bytes of standard input. */
  read?(): Promise<Uint8Array>;
}

const constants = {
  O_WRONLY: 1,
  O_RDWR: 2,
  O_CREAT: 64,
  O_EXCL: 128,
  O_TRUNC: 512,
  O_APPEND: 1024,
  O_DIRECTORY: 65536,
};
const LARGEST_FILE = 256 * 2 ** 20;
const FOLDER_MODE = 0o40755;
const FILE_MODE = 0o100644;

function fail(code: string): never {
  throw Object.assign(new Error(code), { code });
}

let workingFolder = "/";

function resolve(...parts: string[]): string {
  const kept: string[] = [];
  const path = parts.join("/");
  for (const name of (path.startsWith("/") ? path : `${workingFolder}/${path}`).split("/")) {
    if (name === "..") kept.pop();
    else if (name !== "" && name !== ".") kept.push(name);
  }
  return `/${kept.join("/")}`;
}

export class MemoryFS {
  private readonly entries = new Map<string, Entry>([
    ["/", { size: 0 }],
    ["/tmp", { size: 0 }],
    ["/dev", { size: 0 }],
    ["/dev/null", { data: new Uint8Array(), size: 0, discards: true }],
  ]);
  private readonly handles = new Map<number, Handle>();
  private lastDescriptor = 2;

  put(path: string, data: Uint8Array): void {
    this.makeFolder(resolve(path, ".."));
    this.entries.set(resolve(path), { data, size: data.length });
  }

  copy(path: string): Uint8Array<ArrayBuffer> | undefined {
    const entry = this.entries.get(path);
    return entry?.data?.slice(0, entry.size);
  }

  remove(path: string): void {
    this.entries.delete(path);
  }

  /** Makes a folder the one that the next program starts in. */
  enter(path: string): void {
    this.makeFolder(resolve(path));
    workingFolder = resolve(path);
  }

  /** Makes this the file system of the next Go program to start. */
  install(streams: Streams): void {
    this.handles.clear();
    const calls = Object.entries(this.calls(streams)).map(([name, call]) => [name, withCallback(call)]);
    const writeSync = (descriptor: number, bytes: Uint8Array): void => streams.write(descriptor, bytes);
    Object.assign(globalThis, {
      fs: { ...Object.fromEntries(calls), constants, writeSync, read: this.reader(streams) },
      path: { resolve },
    });
    Object.assign(Reflect.get(globalThis, "process"), {
      cwd: () => workingFolder,
      chdir: (path: string) => {
        workingFolder = this.find(path).data ? fail("ENOTDIR") : resolve(path);
      },
      umask: () => 0,
    });
  }

  private makeFolder(path: string): void {
    for (let folder = path; !this.entries.has(folder); folder = resolve(folder, ".."))
      this.entries.set(folder, { size: 0 });
  }

  private calls(streams: Streams): Record<string, (...args: never[]) => unknown> {
    const ignore = (): void => {};
    const unsupported = (): never => fail("ENOSYS");
    const stat = (path: string): object => describe(this.find(path));
    return {
      ...Object.fromEntries(
        ["chmod", "fchmod", "chown", "fchown", "lchown", "utimes", "fsync"].map((name) => [name, ignore]),
      ),
      ...Object.fromEntries(["link", "symlink", "readlink"].map((name) => [name, unsupported])),
      stat,
      lstat: stat,
      fstat: (descriptor: number) =>
        describe(descriptor <= 2 ? { data: new Uint8Array(), size: 0 } : this.handle(descriptor).entry),
      open: (path: string, flags: number) => this.open(path, flags),
      close: (descriptor: number) => void this.handles.delete(descriptor),
      mkdir: (path: string) => void this.create(path, { size: 0 }),
      readdir: (path: string) => this.children(path),
      unlink: (path: string) =>
        void (this.find(path).data ? this.entries.delete(resolve(path)) : fail("EISDIR")),
      rmdir: (path: string) =>
        void (this.children(path).length > 0 ? fail("ENOTEMPTY") : this.entries.delete(resolve(path))),
      rename: (from: string, to: string) => this.rename(resolve(from), resolve(to)),
      truncate: (path: string, size: number) => void resize(this.find(path), size),
      ftruncate: (descriptor: number, size: number) => void resize(this.handle(descriptor).entry, size),
      write: (descriptor: number, buffer: Uint8Array, offset: number, length: number, at: number | null) => {
        const bytes = buffer.subarray(offset, offset + length);
        if (descriptor <= 2) streams.write(descriptor, bytes);
        else write(this.handle(descriptor), bytes, at);
        return length;
      },
    };
  }

  private reader(streams: Streams): (...args: never[]) => void {
    let unread: Uint8Array = new Uint8Array();
    const readFile = withCallback((descriptor: number, into: Uint8Array, at: number | null) =>
      read(this.handle(descriptor), into, at),
    );
    return async (
      descriptor: number,
      buffer: Uint8Array,
      offset: number,
      length: number,
      at: number | null,
      done: Callback,
    ) => {
      const into = buffer.subarray(offset, offset + length);
      if (descriptor !== 0) return readFile(descriptor, into, at, done);
      if (unread.length === 0) unread = (await streams.read?.()) ?? unread;
      const part = unread.subarray(0, length);
      into.set(part);
      unread = unread.subarray(part.length);
      done(null, part.length);
    };
  }

  private find(path: string): Entry {
    return this.entries.get(resolve(path)) ?? fail("ENOENT");
  }

  private handle(descriptor: number): Handle {
    return this.handles.get(descriptor) ?? fail("EBADF");
  }

  private create(path: string, entry: Entry): Entry {
    if (this.entries.has(resolve(path))) fail("EEXIST");
    if (this.find(resolve(path, "..")).data) fail("ENOTDIR");
    this.entries.set(resolve(path), entry);
    return entry;
  }

  private open(path: string, flags: number): number {
    const creates =
      flags & constants.O_CREAT && (flags & constants.O_EXCL || !this.entries.has(resolve(path)));
    const entry = creates ? this.create(path, { data: new Uint8Array(), size: 0 }) : this.find(path);
    if (flags & constants.O_DIRECTORY && entry.data) fail("ENOTDIR");
    if (flags & constants.O_TRUNC) resize(entry, 0);
    this.handles.set(++this.lastDescriptor, {
      entry,
      position: 0,
      appends: (flags & constants.O_APPEND) !== 0,
    });
    return this.lastDescriptor;
  }

  private children(path: string): string[] {
    if (this.find(path).data) fail("ENOTDIR");
    const prefix = resolve(path).replace(/\/?$/, "/");
    const below = [...this.entries.keys()]
      .filter((other) => other.startsWith(prefix))
      .map((other) => other.slice(prefix.length));
    return below.filter((name) => name !== "" && !name.includes("/"));
  }

  private rename(from: string, to: string): void {
    this.find(from);
    this.find(resolve(to, ".."));
    for (const [path, entry] of [...this.entries].filter(([path]) => `${path}/`.startsWith(`${from}/`))) {
      this.entries.delete(path);
      this.entries.set(to + path.slice(from.length), entry);
    }
  }
}

function withCallback(call: (...args: never[]) => unknown): (...args: unknown[]) => void {
  return (...args) => {
    const done = args.pop() as Callback;
    let result: unknown;
    try {
      result = call(...(args as never[]));
    } catch (error) {
      // Go panics on an error with no code, such as a failure to allocate.
      done(Object.assign(error as Error, { code: Reflect.get(error as Error, "code") ?? "ENOSPC" }));
      return;
    }
    done(null, result);
  };
}

/** os.SameFile compares these. */
const inodes = new WeakMap<Entry, number>();
let lastInode = 0;

function describe(entry: Entry): object {
  const { data, size } = entry;
  if (!inodes.has(entry)) inodes.set(entry, ++lastInode);
  const zeros = ["dev", "uid", "gid", "rdev", "blksize", "blocks", "atimeMs", "mtimeMs", "ctimeMs"];
  const mode = data ? FILE_MODE : FOLDER_MODE;
  return {
    ...Object.fromEntries(zeros.map((name) => [name, 0])),
    ino: inodes.get(entry),
    nlink: 1,
    size,
    mode,
    isDirectory: () => !data,
  };
}

function resize(entry: Entry, size: number): Uint8Array {
  let data = entry.data ?? fail("EISDIR");
  if (size > LARGEST_FILE) fail("ENOSPC");
  if (size > data.length) {
    const larger = new Uint8Array(Math.max(size, 2 * data.length));
    larger.set(data);
    data = larger;
  }
  data.fill(0, size, entry.size);
  Object.assign(entry, { data, size });
  return data;
}

function write(handle: Handle, bytes: Uint8Array, at: number | null): void {
  const { entry } = handle;
  if (entry.discards) return;
  const start = handle.appends ? entry.size : (at ?? handle.position);
  resize(entry, Math.max(entry.size, start + bytes.length)).set(bytes, start);
  if (at === null) handle.position = start + bytes.length;
}

function read(handle: Handle, into: Uint8Array, at: number | null): number {
  const { data = fail("EISDIR"), size } = handle.entry;
  const start = at ?? handle.position;
  const part = data.subarray(start, Math.max(start, Math.min(size, start + into.length)));
  into.set(part);
  if (at === null) handle.position += part.length;
  return part.length;
}
