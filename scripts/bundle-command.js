// Bundles the CLI as one script, which starts several times faster than its hundreds of ES modules.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { build } from "esbuild";
import { createProxyModule, EAGER_LIBRARIES, resolvePackageImport } from "./lazy-libraries.js";

const lazyLibraries = {
  name: "lazy-libraries",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^[#@a-z]/ }, ({ path, namespace, kind }) => {
      if (kind === "entry-point" || EAGER_LIBRARIES.includes(path)) return undefined;
      if (resolvePackageImport(path).endsWith(".ts")) return { path: resolvePackageImport(path) };
      return namespace === "lazy" || path.startsWith("node:") ? { path, external: true } : { path, namespace: "lazy" };
    });
    onLoad({ filter: /./, namespace: "lazy" }, async ({ path }) => ({
      contents: await createProxyModule(path, `require("${path}")`),
    }));
  },
};

export async function bundleCommand() {
  const common = { bundle: true, platform: "node", format: "cjs", target: "node26", logLevel: "warning" };
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  const licenses = EAGER_LIBRARIES.map(
    (name) => `/*! ${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}*/`,
  );
  const outfile = "dist/bin/command.js";
  await build({
    ...common,
    entryPoints: ["compiler/cli/main.ts"],
    outfile,
    plugins: [lazyLibraries],
    define: { VERSION: JSON.stringify(version), "import.meta.url": "bundlePath" },
    // The launcher runs this as a plain script, which has no import().
    supported: { "dynamic-import": false },
    minify: !process.env.HCL2JS_DEBUG,
    lineLimit: 200,
    banner: {
      js: '(function (module, require, importModule) { "use strict"; const bundlePath = require.resolve("./command.js");',
    },
    footer: { js: `})\n${licenses.join("\n")}` },
  });
  const hash = createHash("sha256").update(readFileSync(outfile)).digest("hex");
  await build({
    ...common,
    entryPoints: ["compiler/cli/launch.ts"],
    outfile: "dist/bin/hcl2js.cjs",
    define: { BUNDLE_HASH: JSON.stringify(hash) },
  });
}
