// Each bundler builds main.js to out/main.js with a source map. `build` rejects with the bundler's own error. `watch`
// reports each build's error message, or nothing on success, and returns a function that stops the watcher.
import { join } from "node:path";
import { promisify } from "node:util";

const pluginFor = async (name, options) => (await import(`hcl2js/${name}`)).default(options);

function reportEvents(watcher, report) {
  watcher.on("event", ({ code, error, result }) => {
    if (code === "ERROR" || code === "BUNDLE_END") report(error?.message);
    return result?.close();
  });
  return () => watcher.close();
}

async function createRollupConfig(app, options) {
  const { nodeResolve } = await import("@rollup/plugin-node-resolve");
  return {
    input: join(app, "main.js"),
    output: { dir: join(app, "out"), sourcemap: true },
    plugins: [nodeResolve(), await pluginFor("rollup", options)],
    logLevel: "silent",
  };
}

const rollup = {
  async build(app, options) {
    const config = await createRollupConfig(app, options);
    const bundle = await (await import("rollup")).rollup(config);
    await bundle.write(config.output);
  },
  watch: async (app, report) => reportEvents((await import("rollup")).watch(await createRollupConfig(app)), report),
};

async function buildWithVite(app, options, watch) {
  const lib = { entry: "main.js", formats: ["es"], fileName: "main" };
  return (await import("vite")).build({
    root: app,
    configFile: false,
    logLevel: "silent",
    plugins: [await pluginFor("vite", options)],
    build: { outDir: "out", emptyOutDir: false, sourcemap: true, minify: false, lib, watch },
  });
}

const vite = {
  build: (app, options) => buildWithVite(app, options),
  watch: async (app, report) => reportEvents(await buildWithVite(app, undefined, {}), report),
};

async function createEsbuildConfig(app, options, ...plugins) {
  return {
    absWorkingDir: app,
    entryPoints: ["main.js"],
    outdir: "out",
    bundle: true,
    format: "esm",
    sourcemap: true,
    logLevel: "silent",
    plugins: [await pluginFor("esbuild", options), ...plugins],
  };
}

const esbuild = {
  build: async (app, options) => (await import("esbuild")).build(await createEsbuildConfig(app, options)),
  async watch(app, report) {
    const reporter = { name: "report", setup: (build) => build.onEnd(({ errors }) => void report(errors[0]?.text)) };
    const context = await (await import("esbuild")).context(await createEsbuildConfig(app, undefined, reporter));
    await context.watch();
    return () => context.dispose();
  },
};

function createWebpackDriver(name, load) {
  const compilerFor = async (app, options) =>
    (await load())({
      context: app,
      mode: "development",
      devtool: "source-map",
      entry: "./main.js",
      output: { path: join(app, "out"), publicPath: "", devtoolModuleFilenameTemplate: "[absolute-resource-path]" },
      module: { rules: [{ resourceQuery: /raw/, type: "asset/source" }] },
      plugins: [await pluginFor(name, options)],
    });
  const errorOf = (stats) => stats.toJson({ all: false, errors: true }).errors[0]?.message;
  return {
    async build(app, options) {
      const compiler = await compilerFor(app, options);
      const error = errorOf(await promisify(compiler.run).call(compiler));
      await promisify(compiler.close).call(compiler);
      if (error) throw new Error(error);
    },
    async watch(app, report) {
      const watching = (await compilerFor(app)).watch({}, (error, stats) => report(error?.message ?? errorOf(stats)));
      return () => promisify(watching.close).call(watching);
    },
  };
}

export const bundlers = {
  vite,
  rollup,
  esbuild,
  webpack: createWebpackDriver("webpack", async () => (await import("webpack")).default),
  rspack: createWebpackDriver("rspack", async () => (await import("@rspack/core")).rspack),
};
