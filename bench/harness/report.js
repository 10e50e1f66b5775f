// Formats measurements and records failures.

const formatSignificant = (value) => (value >= 100 ? Math.round(value).toLocaleString("en") : value.toPrecision(3));

/** A missing measurement is NaN, and is formatted as a dash. */
const createFormatter = (format) => (value) => (Number.isFinite(value) ? format(value) : "-");

export const formatRatio = createFormatter((value) => `${formatSignificant(value)}x`);
export const formatDecimal = createFormatter((value) => value.toFixed(2));
export const formatKilobytes = createFormatter((bytes) => `${formatSignificant(bytes / 1e3)} kB`);
export const formatMegabytes = createFormatter((bytes) => `${formatSignificant(bytes / 1e6)} MB`);
export const formatDuration = createFormatter((nanoseconds) => {
  const unitIndex = Math.max(0, Math.min(3, Math.floor(Math.log10(nanoseconds) / 3)));
  return `${formatSignificant(nanoseconds / 1000 ** unitIndex)} ${["ns", "µs", "ms", "s"][unitIndex]}`;
});

const NAME_WIDTH = 32;

/** Prints `headings`, and returns a function that prints one row. */
export function startTable(headings) {
  const padCell = (cell, index) => cell.padStart(Math.max(11, headings[index + 1].length + 2));
  const printRow = ([name, ...cells]) => console.log(name.padEnd(NAME_WIDTH) + cells.map(padCell).join(""));
  printRow(headings);
  return printRow;
}

export const failures = [];

/** Returns the result of `runJob`. If it throws, prints the error and appends `name` to `failures`. */
export async function runAndRecordFailure(name, runJob) {
  try {
    return await runJob();
  } catch (error) {
    failures.push(name);
    console.log(`${name.padEnd(NAME_WIDTH)}FAILED: ${error.message.trim().slice(0, 500)}`);
  }
}
