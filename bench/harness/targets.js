// Aggregates rows into measurements, `{ value, note? }`, and compares them with their targets.
import { formatRatio } from "./report.js";

const filterMeasured = (rows, getValue) => rows.filter((row) => Number.isFinite(getValue(row)));

/** Returns the geometric mean of `getValue(row)` over the rows where it is finite. */
export function getGeometricMean(rows, getValue) {
  const logarithms = filterMeasured(rows, getValue).map((row) => Math.log(getValue(row)));
  const sum = logarithms.reduce((total, logarithm) => total + logarithm, 0);
  return { value: Math.exp(sum / logarithms.length), note: `${logarithms.length} measured` };
}

function getExtremum(rows, getValue, sign) {
  const [row] = filterMeasured(rows, getValue).sort((a, b) => sign * (getValue(a) - getValue(b)));
  return row ? { value: getValue(row), note: row.name } : { value: NaN };
}

export const getMinimum = (rows, getValue) => getExtremum(rows, getValue, 1);
export const getMaximum = (rows, getValue) => getExtremum(rows, getValue, -1);

const createTargetCheck =
  (operator, compare) =>
  (description, measurement, limit, format = formatRatio) => ({
    description,
    ...measurement,
    actual: format(measurement.value),
    expected: `${operator} ${format(limit)}`,
    isMet: compare(measurement.value, limit),
  });

export const checkAtMost = createTargetCheck("≤", (value, limit) => value <= limit);
export const checkAtLeast = createTargetCheck("≥", (value, limit) => value >= limit);

/** Returns k such that cost is proportional to size ** k: 1 is linear and 2 is quadratic. */
export const getGrowthExponent = (costRatio, sizeRatio) => Math.log(costRatio) / Math.log(sizeRatio);

export function printTargets(targets) {
  const width = Math.max(0, ...targets.map(({ description }) => description.length));
  const printRow = (description, actual, expected, status) =>
    console.log(`${description.padEnd(width)}${actual.padStart(11)}${expected.padStart(12)}  ${status}`.trimEnd());
  printRow("", "measured", "target", "");
  for (const { description, value, actual, expected, isMet, note = "" } of targets) {
    const status = Number.isNaN(value) ? "not measured" : (isMet ? "met" : "NOT MET").padEnd(9) + note;
    printRow(description, actual, expected, status);
  }
}
