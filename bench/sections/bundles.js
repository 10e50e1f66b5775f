import { measureBundle } from "../harness/bundle-size.js";
import { lazyChunks } from "../harness/chunks.js";
import { VALIDATING_MODES, writeCompiledWorkload, writeGeneratedFile } from "../harness/project.js";
import { runAndRecordFailure, formatKilobytes, startTable } from "../harness/report.js";
import { checkAtMost } from "../harness/targets.js";
import { documentation } from "../workloads/index.js";

const EXPRESSIONS = ["users-by-role", "network-subnets", "subnet-projection"];
/** Excluded from the `compiler` rows. The code that calls them is included, and so is fflate. */
const EXTERNAL_PACKAGES = ["re2js", "yaml", "@noble/*", "bcryptjs"];
const COMPILER_EXPORTS = { "compiler, all exports": "*", "compiler, compileExpression": "{ compileExpression }" };

const MAX_FIRST_LOAD_BYTES = 100_000;
const LAZY_LOADS = {
  "lazy, first load": () => false,
  "lazy, with collections": (chunk) => chunk === "collections",
  "lazy, with strings": (chunk) => chunk === "strings",
  "lazy, with modules": (chunk) => chunk === "modules",
  "lazy, with all chunks": () => true,
};

const writeEntry = (name, exports) =>
  writeGeneratedFile(`${name.replace(", ", "-")}.js`, `export ${exports} from "hcl2js";`);

export default async function ({ filterByName }) {
  const bundles = documentation
    .filter(({ name }) => EXPRESSIONS.includes(name))
    .flatMap((workload) =>
      VALIDATING_MODES.map((mode) => ({
        name: `${workload.name}, ${mode}`,
        measure: () => measureBundle(writeCompiledWorkload(workload, mode)),
        limit: 5_000,
      })),
    );
  for (const [name, exports] of Object.entries(COMPILER_EXPORTS))
    bundles.push({
      name,
      measure: () => measureBundle(writeEntry(name, exports), EXTERNAL_PACKAGES),
    });
  let chunksPromise;
  for (const [name, isRequested] of Object.entries(LAZY_LOADS)) {
    const limit = name === "lazy, first load" ? MAX_FIRST_LOAD_BYTES : undefined;
    bundles.push({ name, measure: async () => (await (chunksPromise ??= lazyChunks()))(isRequested), limit });
  }

  console.log("Bundled for a browser with the runtime. `compiler` excludes the regex, YAML and crypto libraries.");
  console.log("`lazy` is what a browser downloads of hcl2js/lazy, libraries included.");
  const printRow = startTable(["", "minified", "gzipped"]);
  const targets = [];
  for (const { name, measure, limit } of filterByName(bundles)) {
    await runAndRecordFailure(name, async () => {
      const { minified, gzipped } = await measure();
      printRow([name, formatKilobytes(minified), formatKilobytes(gzipped)]);
      if (limit) targets.push(checkAtMost(`gzipped bundle: ${name}`, { value: gzipped }, limit, formatKilobytes));
    });
  }
  return { targets };
}
