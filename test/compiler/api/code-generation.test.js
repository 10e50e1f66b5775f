// When `evaluate` generates code, and what works where that is forbidden.
import { execFile } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import test from "ava";
import { compileExpression } from "hcl2js";
import { createTemporaryApp } from "../../support/temporary-app.js";

const app = createTemporaryApp();
test.after.always(app.remove);

const FORBIDDEN = ["--disallow-code-generation-from-strings"];
const PRELUDE = `
  import { evaluate } from "hcl2js";
  import * as lazy from "hcl2js/lazy";
  let attemptCount = 0;
  globalThis.Function = new Proxy(Function, { construct: (target, args) => (attemptCount++, new target(...args)) });
`;

/** Runs `body`, the body of an async function, in a new process. Returns its result. */
async function runScript(body, flags = []) {
  const script = `${PRELUDE} console.log(JSON.stringify(await (async () => { ${body} })()));`;
  const args = [...flags, "--input-type=module", "--eval", script];
  return JSON.parse((await promisify(execFile)(process.execPath, args, { cwd: app.directory })).stdout);
}

const countAttempts = (functionName) => `
  const counts = [];
  for (const text of ["n + 1", "1 + n"]) {
    for (let n = 0; n < 300; n++) {
      if ((await ${functionName}(text, { n })) !== n + 1) throw new Error("The sum is wrong.");
      if (n === 20 || n === 299) counts.push(attemptCount);
    }
  }
  return counts;
`;

for (const functionName of ["evaluate", "lazy.evaluate"]) {
  test.serial(`${functionName} compiles each text once, when it is hot`, async (t) => {
    t.deepEqual(await runScript(countAttempts(functionName)), [0, 1, 1, 2]);
  });

  test.serial(`${functionName} attempts code generation once where it is forbidden`, async (t) => {
    t.deepEqual(await runScript(countAttempts(functionName), FORBIDDEN), [0, 1, 1, 1]);
  });
}

test.serial("large input is compiled in the first call, or else evaluated with the full budget", async (t) => {
  const body = `
    const items = Array.from({ length: 50_000 }, (_, index) => index);
    return [evaluate("sum([for item in items : item * 2])", { items }), attemptCount];
  `;
  for (const flags of [[], FORBIDDEN]) t.deepEqual(await runScript(body, flags), [49_999 * 50_000, 1]);
});

test.serial("a host function runs once per call, whatever the size of the input and the tier", async (t) => {
  const body = `
    let callCount = 0;
    const functions = { count: { returns: "number", implementation: () => ++callCount } };
    const scope = { items: Array(50_000).fill(1) };
    for (let index = 0; index < 3; index++) evaluate("[count(), [for item in items : item]]", scope, { functions });
    return [callCount, attemptCount];
  `;
  t.deepEqual(await runScript(body), [3, 1]);
});

test.serial("generated code renders a run-time template without code generation", async (t) => {
  const { code } = compileExpression("templatestring(text, { name = name })");
  const path = `${app.directory}/render.js`;
  await writeFile(path, code);
  const body = `
    const { default: render } = await import(${JSON.stringify(pathToFileURL(path))});
    return [render({ text: "Hello, \${upper(name)}", name: "web" }), attemptCount];
  `;
  t.deepEqual(await runScript(body, FORBIDDEN), ["Hello, WEB", 0]);
});

test.serial("the heap does not grow with the number of texts", async (t) => {
  const body = `
    const measureHeap = (start, end) => {
      for (let n = start; n < end; n++) evaluate(\`[for item in items : item if item > \${n}]\`, { items: [1] });
      gc();
      return process.memoryUsage().heapUsed;
    };
    const initialSize = measureHeap(0, 2_000);
    return measureHeap(2_000, 50_000) - initialSize;
  `;
  t.true((await runScript(body, ["--expose-gc"])) < 3_000_000);
});
