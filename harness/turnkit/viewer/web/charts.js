// Charts are stretched SVG lines under HTML labels, so they follow the page's width and theme with no redraw.

const PLOT_UNITS = 1000;
// Lines differ in more than colour.
const DASHES = ["none", "7 3", "2 3", "10 3 2 3", "4 4", "12 4"];

/** Maps `low`..`high` to 0..1. */
const scale = (low, high) => (value) => (high === low ? 0 : (value - low) / (high - low));
const percent = (share) => `${(100 * share).toFixed(3)}%`;
const plotPoint = (x, y) => `${(x * PLOT_UNITS).toFixed(1)} ${((1 - y) * PLOT_UNITS).toFixed(1)}`;

/** About `count` round numbers from `low` to `high`, at least `leastStep` apart. */
function roundTicks(low, high, count, leastStep = 1) {
  const rough = Math.max((high - low) / count, leastStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) =>
    Number(((first + index) * step).toPrecision(12)),
  );
}

/** Each is [value, label], and may be a fraction. */
const fineTicks = (low, high, count) => roundTicks(low, high, count, 1e-12).map((value) => [value, value]);

/** Points are [x, y] shares of the plot, from its bottom left. */
function plotLine(points, side, dashed = true) {
  const d = points.map(([x, y], index) => `${index ? "L" : "M"}${plotPoint(x, y)}`).join("");
  const dashes = dashed ? DASHES[side % DASHES.length] : "none";
  return element("path.line", { d, style: `stroke: ${sideColour(side)}; stroke-dasharray: ${dashes}` });
}

function plotDots(points, side, faint = false) {
  const d = points.map(([x, y]) => `M${plotPoint(x, y)}h0.1`).join("");
  return element(`path.dots.${faint ? "faint" : ""}`, { d, style: `stroke: ${sideColour(side)}` });
}

function plotArea(points, side) {
  const d = `M${points.map(([x, y]) => plotPoint(x, y)).join("L")}Z`;
  return element("path.area", { d, style: `fill: ${sideColour(side)}` });
}

/** Bars are [left, right, height] shares of the plot. */
function plotBars(bars, colour) {
  const outline = ([left, right, height]) =>
    `M${plotPoint(left, 0)}L${plotPoint(left, height)}L${plotPoint(right, height)}L${plotPoint(right, 0)}Z`;
  return element("path.bars", { d: bars.map(outline).join(""), style: `fill: ${colour}` });
}

function plot(shapes, ...labels) {
  const viewBox = `0 0 ${PLOT_UNITS} ${PLOT_UNITS}`;
  const drawing = element("svg", { viewBox, preserveAspectRatio: "none", "aria-hidden": "true" }, shapes);
  return element("div.plot", {}, labels, drawing);
}

function gridLine(share, label, kind = "") {
  return element(`div.grid-line.${kind}`, { style: `bottom: ${percent(share)}` }, element("span", {}, label));
}

/** Ticks are [share, label]. */
function bottomAxis(ticks) {
  const labels = ticks.map(([share, label]) => element("span", { style: `left: ${percent(share)}` }, label));
  return element("div.axis", {}, labels);
}

/** A key entry that shows a side's colour and dashes. */
function lineKey(side, label) {
  const line = plotLine([[0, 0.5], [1, 0.5]], side);
  return element("span.key", {}, element("span.sample", {}, plot([line])), label);
}
