import { compareWorkloads } from "../harness/compare.js";
import { checkAtLeast, getMinimum } from "../harness/targets.js";
import { workloads } from "../workloads/function-groups.js";

export default async function ({ filterByName, sizes = [10, 1_000], peers }) {
  const rows = await compareWorkloads(filterByName(workloads), { getSizes: () => sizes, peers });
  const minimumSpeedup = getMinimum(rows, (row) => row.go / row.typed);
  return { targets: [checkAtLeast("function groups: minimum speedup over Go", minimumSpeedup, 1)] };
}
