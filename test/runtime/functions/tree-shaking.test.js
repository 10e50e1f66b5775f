import { fileURLToPath } from "node:url";
import test from "ava";
import { build } from "esbuild";

const resolveDir = fileURLToPath(new URL("../../../dist/modules/runtime/functions", import.meta.url));

async function bundleExports(names, path) {
  const stdin = { contents: `export { ${names} } from "./${path}.js";`, resolveDir };
  return (await build({ stdin, bundle: true, format: "esm", write: false })).outputFiles[0].text;
}

test("a bundle contains only the functions that it imports", async (t) => {
  for (const [name, path] of [
    ["zipmap", "collection/index"],
    ["type", "conversion/index"],
    ["sensitive", "conversion/marks"],
    ["signum", "numeric/index"],
    ["setunion", "set/index"],
  ]) {
    t.is((await bundleExports(name, path)).match(/\breturns: /g).length, 1, name);
  }
  t.notRegex(await bundleExports("upper", "string/index"), /"trimsuffix"|ExtPict/);
});

test("a bundle contains re2js only for patterns that are not translated", async (t) => {
  const specializations = "createNativeRegex, createNativeRegexall, createNativeReplace, createLiteralReplace";
  t.regex(await bundleExports("regex", "regex/index"), /RE2JS/);
  t.notRegex(await bundleExports(specializations, "regex/specializations"), /RE2JS/);
});
