import { compareWorkloads } from "../harness/compare.js";
import { checkAtLeast, getMinimum } from "../harness/targets.js";
import { calls } from "../workloads/function-calls.js";

export default async function ({ filterByName, sizes = [10, 1_000], peers }) {
  const rows = await compareWorkloads(filterByName(calls), { getSizes: () => sizes, peers });
  const minimumSpeedup = getMinimum(rows, (row) => row.go / Math.max(row.typed, row.untyped));
  return { targets: [checkAtLeast("single functions, typed and untyped: minimum speedup over Go", minimumSpeedup, 1)] };
}
