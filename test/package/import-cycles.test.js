// The linter enforces the order of directories. This covers cycles within one.
import { globSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import test from "ava";
import { projectRoot } from "../support/temporary-app.js";

/** Expressions nest, so the files that handle them are mutually recursive. */
const RECURSIVE_DIRECTORIES = ["compiler/codegen/expressions/", "compiler/evaluate/"];

function readImports(file) {
  const text = readFileSync(`${projectRoot}/${file}`, "utf8");
  return Array.from(text.matchAll(/^(?:import|export) [^;]*? from "(\.[^"]+)\.js"/gm), ([, specifier]) =>
    posix.join(posix.dirname(file), `${specifier}.ts`),
  );
}

function findReachableFiles(graph, start) {
  const reachable = new Set(graph.get(start));
  for (const file of reachable) graph.get(file)?.forEach((imported) => reachable.add(imported));
  return reachable;
}

test("only the files of one recursive directory import each other", (t) => {
  const files = globSync("{compiler,runtime}/**/*.ts", { cwd: projectRoot }).map((file) => file.replaceAll("\\", "/"));
  const graph = new Map(files.map((file) => [file, readImports(file)]));
  const filesInCycles = files.filter((file) => findReachableFiles(graph, file).has(file));
  t.true(filesInCycles.includes("compiler/evaluate/expression.ts"));
  t.deepEqual(
    filesInCycles.filter((file) => !RECURSIVE_DIRECTORIES.some((directory) => file.startsWith(directory))),
    [],
  );
});
