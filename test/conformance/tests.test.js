// Compares the status of each run block with the one recorded from `terraform test`.
import test from "ava";
import { loadCases } from "../support/recorded-cases.js";
import { runTestFiles } from "../support/run-test-files.js";

for (const { id, files, expect } of loadCases("tests/*")) {
  test(id, (t) => {
    // Terraform reports no run of a file whose runs form a cycle.
    const filter = Object.keys(expect.runs).map((name) => name.split(":")[0]);
    const statuses = runTestFiles(files, { filter }).runs.map(({ path, name, status }) => [`${path}:${name}`, status]);
    t.deepEqual(Object.fromEntries(statuses), expect.runs);
  });
}
