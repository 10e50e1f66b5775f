// Usage: node --expose-gc heap-process.js EXPRESSION_COUNT
// Prints the live heap size in bytes before and after evaluating that many distinct expressions.
import { evaluate } from "hcl2js";
import { createExpression, scope } from "../workloads/uncached.js";

function measureLiveHeap() {
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

const expressionCount = Number(process.argv[2]);
evaluate(createExpression(0), scope);
const before = measureLiveHeap();
for (let id = 1; id <= expressionCount; id++) evaluate(createExpression(id), scope);
console.log(JSON.stringify({ before, after: measureLiveHeap() }));
