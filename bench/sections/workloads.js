import { compareWorkloads, PEER_NAMES } from "../harness/compare.js";
import { createEngines } from "../harness/engines.js";
import { MODES } from "../harness/project.js";
import { settings } from "../harness/settings.js";
import { checkAtLeast, checkAtMost, getGeometricMean, getMaximum, getMinimum } from "../harness/targets.js";
import { documentation, workloads } from "../workloads/index.js";

/** Targets for the time relative to the baseline, as `[mean, maximum]`. */
const DOCUMENTATION_TARGETS = { typed: [1.5, 7], untyped: [1.7, 7], trustInput: [1.2, 3] };
const PATTERN_TARGETS = { typed: [1.7, 5], untyped: [1.7, 5], trustInput: [1.2, 3] };

const isDocumentation = (workload) => documentation.includes(workload);
const selectSlowdown = (mode) => (row) => row[mode] / row.baseline;
const selectSpeedup = (peer) => (row) => row[peer] / row.typed;

const getDefaultSizes = (workload) =>
  settings.runsAllLargeInputs || isDocumentation(workload) ? [10, 1_000, 100_000] : [10, 1_000];

/** Go's sets and conversions are quadratic, and take minutes on the largest input of many patterns. */
const getMaxGoSize = (workload) => (isDocumentation(workload) ? Infinity : 1_000);

const checkSlowdowns = (label, rows, targets) =>
  Object.entries(targets).flatMap(([mode, [meanLimit, maximumLimit]]) => [
    checkAtMost(`${label}, ${mode}: mean time / baseline`, getGeometricMean(rows, selectSlowdown(mode)), meanLimit),
    checkAtMost(`${label}, ${mode}: maximum`, getMaximum(rows, selectSlowdown(mode)), maximumLimit),
  ]);

export default async function ({ filterByName, sizes, peers }) {
  const getSizes = (workload) => sizes ?? getDefaultSizes(workload);
  const rows = await compareWorkloads(filterByName(workloads), { getSizes, peers, getMaxGoSize, createEngines });

  const documentationRows = rows.filter(({ workload }) => isDocumentation(workload));
  const patternRows = rows.filter(({ workload }) => !isDocumentation(workload) && !workload.isFractional);
  const fractionalRows = rows.filter(({ workload }) => workload.isFractional);
  const targets = [
    ...checkSlowdowns("documentation workloads", documentationRows, DOCUMENTATION_TARGETS),
    ...checkSlowdowns("other workloads", patternRows, PATTERN_TARGETS),
    ...MODES.map((mode) =>
      checkAtMost(`fractional arithmetic, ${mode}: maximum`, getMaximum(fractionalRows, selectSlowdown(mode)), 8),
    ),
    checkAtLeast(
      "documentation workloads: mean speedup over Go",
      getGeometricMean(documentationRows, selectSpeedup("go")),
      25,
    ),
    checkAtLeast(
      "documentation workloads: minimum speedup over Go",
      getMinimum(documentationRows, selectSpeedup("go")),
      2,
    ),
    ...["jsonata", "jmespath", "cel"].map((peer) =>
      checkAtLeast(`mean speedup over ${PEER_NAMES[peer]}`, getGeometricMean(rows, selectSpeedup(peer)), 2),
    ),
  ];
  return { targets, chartRows: rows };
}
