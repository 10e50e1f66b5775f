// Plots the time of each implementation relative to the baseline: one point per row, and a bar at the mean.
import { PEER_NAMES } from "./compare.js";
import { formatRatio } from "./report.js";
import { getGeometricMean } from "./targets.js";

const NAMES = {
  trustInput: "hcl2js, trustInput",
  typed: "hcl2js, typed",
  untyped: "hcl2js, untyped",
  ...PEER_NAMES,
  go: "Go hashicorp/hcl",
};
const [WIDTH, LEFT, RIGHT, TOP, ROW_HEIGHT] = [760, 140, 620, 76, 34];
// Medium-luminance colors on a transparent background are legible in light and dark themes.
const [TEXT_COLOR, ACCENT_COLOR] = ["#737d88", "#2f81f7"];

const renderText = (x, y, content, attributes = "") => `<text x="${x}" y="${y}" ${attributes}>${content}</text>`;

export function renderChart(rows) {
  const series = Object.entries(NAMES)
    .map(([key, name]) => {
      const getRatio = (row) => row[key] / row.baseline;
      const points = rows.map(getRatio).filter(Number.isFinite);
      return {
        name,
        points,
        mean: getGeometricMean(rows, getRatio).value,
        color: name.startsWith("hcl2js") ? ACCENT_COLOR : TEXT_COLOR,
      };
    })
    .filter(({ points }) => points.length > 0)
    .sort((a, b) => a.mean - b.mean);
  const exponents = series.flatMap(({ points }) => points.map(Math.log10));
  const [minExponent, maxExponent] = [Math.min(0, ...exponents) - 0.1, Math.max(...exponents) + 0.1];
  const getX = (value) =>
    (LEFT + ((Math.log10(value) - minExponent) / (maxExponent - minExponent)) * (RIGHT - LEFT)).toFixed(1);
  const bottom = TOP + series.length * ROW_HEIGHT;

  const elements = [
    renderText(0, 20, "Time relative to hand-written JavaScript", 'font-size="17" font-weight="600"'),
    renderText(
      0,
      42,
      "Lower is better. A point is one workload at one size, where the engine can express it. A bar is the geometric mean.",
    ),
    renderText(RIGHT + 70, TOP - 6, "mean", 'text-anchor="end"'),
    renderText(WIDTH - 10, TOP - 6, "points", 'text-anchor="end"'),
  ];
  for (let exponent = Math.ceil(minExponent); exponent <= maxExponent; exponent++) {
    const x = getX(10 ** exponent);
    const label = exponent === 0 ? "baseline" : `${(10 ** exponent).toLocaleString("en")}x`;
    elements.push(`<path d="M${x} ${TOP}V${bottom}" stroke="${TEXT_COLOR}" opacity="${exponent === 0 ? 0.9 : 0.25}"/>`);
    elements.push(renderText(x, bottom + 18, label, 'text-anchor="middle"'));
  }
  for (const [index, { name, points, mean, color }] of series.entries()) {
    const y = TOP + (index + 0.5) * ROW_HEIGHT;
    elements.push(
      `<g fill="${color}">`,
      renderText(0, y + 4, name, 'font-weight="600"'),
      ...points.map(
        (point, i) => `<circle cx="${getX(point)}" cy="${y + ((i * 5) % 13) - 6}" r="2.5" opacity="0.35"/>`,
      ),
      `<path d="M${getX(mean)} ${y - 13}v26" stroke="${color}" stroke-width="4"/>`,
      renderText(RIGHT + 70, y + 4, formatRatio(mean), 'text-anchor="end" font-weight="600"'),
      renderText(WIDTH - 10, y + 4, points.length, 'text-anchor="end"'),
      "</g>",
    );
  }
  const size = `width="${WIDTH}" height="${bottom + 28}" viewBox="0 0 ${WIDTH} ${bottom + 28}"`;
  const style = `font-family="Helvetica, Arial, sans-serif" font-size="13" fill="${TEXT_COLOR}"`;
  const title = series.map(({ name, mean }) => `${name}: ${formatRatio(mean)}`).join("; ");
  return `<svg xmlns="http://www.w3.org/2000/svg" role="img" ${size} ${style}>
<title>Time relative to hand-written JavaScript. ${title}</title>
${elements.join("\n")}
</svg>
`;
}
