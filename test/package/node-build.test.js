import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import test from "ava";
import { build } from "esbuild";
import manifest from "../../package.json" with { type: "json" };

const projectRoot = fileURLToPath(new URL("../..", import.meta.url));

function runScript(script, ...flags) {
  const options = { cwd: projectRoot, input: script, encoding: "utf8" };
  return execFileSync(process.execPath, [...flags, "--input-type=module"], options).trim();
}

/** Runs `script` in a new process, and returns the URL of each module that it loads. */
function listLoadedModules(script) {
  return runScript(`
    const urls = [];
    process.getBuiltinModule("node:module").registerHooks({
      load: (url, context, nextLoad) => (urls.push(url), nextLoad(url, context)),
    });
    ${script};
    console.log(urls.join("\\n"));
  `).split("\n");
}

const LIBRARY_CALLS = {
  re2js: 'evaluate("regex(pattern, text)", { pattern: "(a|b)*c", text: "abc" })',
  yaml: 'evaluate("yamldecode(text)", { text: "[1]" })',
  bcryptjs: 'evaluate("bcrypt(text, 4)", { text: "a" })',
  "@noble/hashes": 'evaluate("sha256(text)", { text: "a" })',
  fflate: 'evaluate("base64gzip(text)", { text: "a" })',
  "source-map": 'compileExpression("a").map.mappings',
};

const findLibraries = (urls) =>
  [...Object.keys(LIBRARY_CALLS), "unplugin"].filter((name) =>
    urls.some((url) => url.includes(`node_modules/${name}/`)),
  );

test("an import loads a few files and no heavy library", (t) => {
  for (const [specifier, maxFileCount] of Object.entries({ "hcl2js/runtime": 2, hcl2js: 20, "hcl2js/register": 50 })) {
    const urls = listLoadedModules(`await import("${specifier}")`).filter((url) => url.startsWith("file:"));
    t.true(urls.length > 0 && urls.length <= maxFileCount, `${specifier} loads ${urls.length} files`);
    t.deepEqual(findLibraries(urls), [], specifier);
  }
});

for (const [library, call] of Object.entries(LIBRARY_CALLS)) {
  test(`${library} loads when it is first used`, (t) => {
    const urls = listLoadedModules(`const { compileExpression, evaluate } = await import("hcl2js"); ${call}`);
    t.true(findLibraries(urls).includes(library));
  });
}

test("all import paths share one runtime", async (t) => {
  const { HclError } = await import("../../dist/runtime/support/error.js");
  for (const specifier of ["hcl2js", "hcl2js/lazy", "hcl2js/runtime", "hcl2js/runtime/support/error"])
    t.is((await import(specifier)).HclError, HclError, specifier);
  const { evaluationState } = await import("../../dist/runtime/support/evaluation-state.js");
  const { consumeBudget } = await import("hcl2js/runtime/internal");
  const { remainingBudget } = evaluationState;
  consumeBudget(7);
  t.is(evaluationState.remainingBudget, remainingBudget - 7);
});

// An entry point with other conditions would give a bundle a second runtime.
test("every entry point has the same conditions", (t) => {
  for (const [subpath, conditions] of Object.entries(manifest.exports)) {
    if (typeof conditions === "string" && conditions.endsWith(".json")) continue;
    const { node } = conditions;
    const module = node.replace("./dist/", "./dist/modules/");
    const expected = { types: node.replace(/\.js$/, ".d.ts"), module, node, default: module };
    t.deepEqual(Object.entries(conditions), Object.entries(expected), subpath);
  }
});

test("a stack trace maps to the TypeScript sources", (t) => {
  const script = 'import { evaluate } from "hcl2js"; try { evaluate("1 +") } catch ({ stack }) { console.log(stack) }';
  t.regex(runScript(script, "--enable-source-maps"), /compiler[/\\]syntax[/\\][\w-]+\.ts:\d+/);
});

test("a bundler that ignores the module condition still finds the libraries", async (t) => {
  const stdin = { contents: 'export { evaluate } from "hcl2js";', resolveDir: projectRoot };
  const options = {
    stdin,
    bundle: true,
    platform: "node",
    conditions: [],
    format: "esm",
    write: false,
    metafile: true,
  };
  const paths = Object.keys((await build(options)).metafile.inputs);
  t.true(paths.includes("dist/chunks/compiler.js"));
  t.deepEqual(findLibraries(paths), Object.keys(LIBRARY_CALLS));
});
