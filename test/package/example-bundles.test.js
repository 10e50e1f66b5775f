import test from "ava";
import { measureBundle } from "../../bench/harness/bundle-size.js";
import { writeCompiledWorkload } from "../../bench/harness/project.js";
import { documentation } from "../../bench/workloads/index.js";

/** In gzipped bytes, with the runtime. The target is 5,000: a higher limit only stops a bundle from growing further. */
const LIMITS = {
  "users-by-role": { typed: 5_000, untyped: 5_400 },
  "network-subnets": { typed: 5_300, untyped: 6_600 },
  "subnet-projection": { typed: 5_300, untyped: 6_700 },
};

for (const [name, limits] of Object.entries(LIMITS)) {
  const workload = documentation.find((candidate) => candidate.name === name);
  for (const [mode, limit] of Object.entries(limits)) {
    test(`the ${mode} bundle of ${name} is within ${limit} bytes`, async (t) => {
      const { gzipped } = await measureBundle(writeCompiledWorkload(workload, mode));
      t.true(gzipped <= limit, `${gzipped} bytes`);
    });
  }
}
