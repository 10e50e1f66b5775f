import { fileURLToPath } from "node:url";
import test from "ava";
import { build } from "esbuild";
import { compileExpression } from "hcl2js";
import { lazyChunks } from "../../bench/harness/chunks.js";
import { listBuiltInFunctions } from "../../dist/compiler/builtins/all-groups.js";
import { readFunctionDescriptions } from "../../scripts/function-descriptions.js";

const resolveDir = fileURLToPath(new URL("../..", import.meta.url));

/** The minified text of a bundle, and the paths of the files that have code in it. */
async function bundle(contents) {
  const options = { bundle: true, minify: true, format: "esm", write: false, metafile: true };
  const { outputFiles, metafile } = await build({ ...options, stdin: { contents, resolveDir } });
  const inputs = Object.entries(Object.values(metafile.outputs)[0].inputs);
  const paths = inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0).map(([path]) => path);
  return { text: outputFiles[0].text, paths: paths.join("\n") };
}

const LIBRARY_USERS = {
  re2js: /^(regex|regexall|replace)$/,
  yaml: /^yamldecode$/,
  "@noble": /md5|sha\d|uuid|bcrypt|rsadecrypt/,
  bcryptjs: /^bcrypt$/,
  fflate: /^base64gzip$/,
};

test("a bundle of one call holds no other function, and no library that it does not need", async (t) => {
  for (const [name, { signature }] of listBuiltInFunctions()) {
    // Its template may call any function.
    if (name === "templatestring") continue;
    const parameters = [...signature.parameters, ...(signature.rest ? [signature.rest] : [])];
    const args = name === "convert" ? "a, string" : parameters.map((_, index) => `a${index}`);
    const { text, paths } = await bundle(compileExpression(`${name}(${args})`).code);
    const others = [...text.matchAll(/name:"(\w+)",parameters:/g)].filter(([, found]) => found !== name);
    t.deepEqual(others, [], name);
    for (const [library, users] of Object.entries(LIBRARY_USERS)) {
      if (!users.test(name)) t.false(paths.includes(`node_modules/${library}/`), `${name} has ${library}`);
    }
  }
});

test("the usual calls bring neither unification nor exact arithmetic into a bundle", async (t) => {
  const types = { names: "list(string)", tags: "map(string)", name: "string" };
  for (const expression of [
    'lookup(untyped, "a", name)',
    'lookup(tags, name, "none")',
    "contains(untyped, name)",
    "concat(untyped, names)",
    "concat(names, names)",
    "merge(untyped...)",
    'coalesce(name, "none")',
    'join(",", compact(untyped))',
    "setunion(toset(names), distinct(names))",
    'format("%s-%s", name, untyped)',
    "tostring(untyped)",
  ]) {
    const { paths } = await bundle(compileExpression(expression, { types }).code);
    t.notRegex(paths, /runtime\/unify|numbers\/(estimate|compare)/, expression);
  }
});

test("compiling or evaluating expressions leaves out the module compiler", async (t) => {
  const MODULE_COMPILER = /lower\/module\/|runtime\/module\/(steps|resources)|config\/(load|graph)/;
  t.regex((await bundle('export { compileModule } from "hcl2js";')).paths, MODULE_COMPILER);
  t.notRegex((await bundle('export { compileExpression, evaluate } from "hcl2js";')).paths, MODULE_COMPILER);
});

test("the first load of hcl2js/lazy is within 100 kB, and a library comes only with its function group", async (t) => {
  const fetched = await lazyChunks();
  const librariesWith = (family) => {
    const { paths } = fetched((chunk) => chunk === family);
    return Object.keys(LIBRARY_USERS).filter((name) => paths.some((path) => path.includes(`node_modules/${name}/`)));
  };
  t.true(fetched(() => false).gzipped <= 100_000);
  for (const family of ["collections", "strings", "encodings", "network"]) t.deepEqual(librariesWith(family), []);
  t.deepEqual(librariesWith("patterns"), ["re2js"]);
  t.deepEqual(librariesWith("yaml"), ["yaml"]);
});

test("every built-in function has a description", (t) => {
  const descriptions = readFunctionDescriptions();
  t.deepEqual(
    [...listBuiltInFunctions().keys()].filter((name) => !descriptions.get(name)),
    [],
  );
});
