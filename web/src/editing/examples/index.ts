import type { SourceFile } from "../../go-types.gen";
import escaping from "./escape.go.txt";
import join from "./join.go.txt";
import jsonMod from "./json/go.mod.txt";
import jsonSum from "./json/go.sum.txt";
import json from "./json/json_test.go.txt";
import search from "./search.go.txt";

export const FIRST_EXAMPLE: SourceFile[] = [{ name: "bench_test.go", text: join }];

export const EXAMPLES: Record<string, SourceFile[]> = {
  "Joining strings, with a flag and a test": FIRST_EXAMPLE,
  "Searching, at several sizes": [{ name: "bench_test.go", text: search }],
  "What escapes to the heap": [{ name: "bench_test.go", text: escaping }],
  "One JSON field: two modules and encoding/json": [
    { name: "json_test.go", text: json },
    { name: "go.mod", text: jsonMod },
    { name: "go.sum", text: jsonSum },
  ],
};
