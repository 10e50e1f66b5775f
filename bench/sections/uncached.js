import { deepStrictEqual } from "node:assert";
import { join } from "node:path";
import { evaluate } from "hcl2js";
import jsonata from "jsonata";
import { runNode } from "../harness/project.js";
import { formatDuration, formatMegabytes, startTable } from "../harness/report.js";
import { settings } from "../harness/settings.js";
import { checkAtMost } from "../harness/targets.js";
import { timeImplementations } from "../harness/timing.js";
import { createExpression, createJsonataExpression, expected, scope } from "../workloads/uncached.js";

/** Allows for a bounded cache; 400 bytes retained per expression would exceed it. */
const MAX_HEAP_GROWTH_BYTES = 20e6;

async function timeUncachedExpressions() {
  let nextId = 0;
  const implementations = {
    hcl2js: { run: (input) => evaluate(createExpression(nextId++), input) },
    jsonata: { run: (input) => jsonata(createJsonataExpression(nextId++)).evaluate(input), isAsync: true },
  };
  for (const { run } of Object.values(implementations)) {
    const start = performance.now();
    do deepStrictEqual([...(await run(scope))], expected);
    while (performance.now() - start < settings.longWarmUpMs);
  }
  return timeImplementations(implementations, [scope]);
}

export default async function () {
  console.log("`evaluate` with different source text on every call, including parsing.");
  const times = await timeUncachedExpressions();
  startTable(["", "hcl2js", "jsonata"])(["time per expression", ...[times.hcl2js, times.jsonata].map(formatDuration)]);

  const scriptPath = join(import.meta.dirname, "../harness/heap-process.js");
  const { before, after } = JSON.parse(runNode(["--expose-gc", scriptPath, String(settings.heapExpressionCount)]));
  const label = `${settings.heapExpressionCount.toLocaleString("en")} expressions`;
  startTable(["", "heap before", "heap after"])([label, ...[before, after].map(formatMegabytes)]);
  return {
    targets: [
      checkAtMost("evaluate, uncached: time / jsonata", { value: times.hcl2js / times.jsonata }, 1),
      checkAtMost(
        `evaluate, uncached: heap growth over ${label}`,
        { value: after - before },
        MAX_HEAP_GROWTH_BYTES,
        formatMegabytes,
      ),
    ],
  };
}
