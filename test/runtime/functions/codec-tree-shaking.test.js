import test from "ava";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

for (const [modulePath, name, included, excluded] of [
  ["crypto/hash", "md5", /"md5"/, /sha\d/],
  ["time/index", "timecmp", /timestamp_a/, /January|duration/],
  ["network/index", "cidrnetmask", /netmask/, /netnum|hostnum/],
  ["encoding/base64", "base64encode", /btoa/, /atob|TextDecoder/],
]) {
  test(`a bundle of ${name} omits the other functions of its module`, async (t) => {
    const resolveDir = fileURLToPath(new URL("../../../dist/modules/runtime/functions", import.meta.url));
    const stdin = { contents: `export { ${name} } from "./${modulePath}.js";`, resolveDir };
    const { outputFiles } = await build({ stdin, bundle: true, minify: true, format: "esm", write: false });
    t.regex(outputFiles[0].text, included);
    t.notRegex(outputFiles[0].text, excluded);
  });
}
