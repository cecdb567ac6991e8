import type { SourceFile } from "../../go-types.gen";
import escaping from "./escape.go.txt";
import join from "./join.go.txt";
import search from "./search.go.txt";

export const FIRST_EXAMPLE: SourceFile[] = [{ name: "bench_test.go", text: join }];

export const EXAMPLES: Record<string, SourceFile[]> = {
  "Joining strings, with a flag and a test": FIRST_EXAMPLE,
  "Searching, at several sizes": [{ name: "bench_test.go", text: search }],
  "What escapes to the heap": [{ name: "bench_test.go", text: escaping }],
};
