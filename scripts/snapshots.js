// Writes the generated code of every example, and the README's sample of it. Run it after a build.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, parse } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const read = (...path) => readFileSync(join(...path), "utf8");

const SAMPLE = "examples/users-by-role/users-by-role.hcl";
const JOBS = "examples/job-scheduler/jobs.hcl";
const SOURCES = [
  JOBS,
  "examples/networks/networks.hcl",
  SAMPLE,
  "examples/splats/splats.hcl",
  "examples/vpc-module/main.tf",
  "examples/website-module/main.tf",
];

/** By source, the options of `build` that name a file. */
const FILE_OPTIONS = {
  [JOBS]: { "--body-schema": `${dirname(JOBS)}/schema.json`, "--functions": `${dirname(JOBS)}/functions.json` },
};

const getOutputPath = (source) => `${dirname(source)}/generated/${parse(source).name}.js`;

/** Returns the CLI's output for `source`. It builds a copy, so that a comparison writes nothing in the project. */
function build(source) {
  const temporaryDirectory = mkdtempSync(join(tmpdir(), "hcl2js-snapshots-"));
  try {
    const options = FILE_OPTIONS[source] ?? {};
    for (const path of [source, ...Object.values(options)]) cpSync(join(root, path), join(temporaryDirectory, path));
    const command = [join(root, "dist/bin/hcl2js.cjs"), "build", source, "-o", getOutputPath(source)];
    command.push(...Object.entries(options).flat());
    execFileSync(process.execPath, command, { cwd: temporaryDirectory, env: { ...process.env, HCL2JS_NO_CACHE: "1" } });
    const directory = dirname(getOutputPath(source));
    return readdirSync(join(temporaryDirectory, directory)).map((name) => [
      `${directory}/${name}`,
      read(temporaryDirectory, directory, name),
    ]);
  } finally {
    rmSync(temporaryDirectory, { recursive: true });
  }
}

function updateReadme(code) {
  const [exported] = code.match(/^export function .*?^}\n/ms);
  return read(root, "README.md")
    .replace(/(?<=^```hcl file=users-by-role\.hcl\n).*?(?=^```$)/ms, () => read(root, SAMPLE))
    .replace(/(?<=^```js no-run generated\n).*?(?=^```$)/ms, () => exported);
}

/** Returns the expected contents of each generated file, by its path in the project. */
export function createSnapshots() {
  const files = new Map(SOURCES.flatMap(build));
  return files.set("README.md", updateReadme(files.get(getOutputPath(SAMPLE))));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const [path, text] of createSnapshots()) {
    mkdirSync(join(root, dirname(path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
}
