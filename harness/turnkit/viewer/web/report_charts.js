// The report's charts: ratings as the games came in, and histograms of turn times.

const signed = (value, digits = 0) => `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(digits)}`;

function historyChart(games, low, high, shapes) {
  const [across, up] = [scale(0, games), scale(low, high)];
  const point = (game, value) => [across(game), up(clamp(value, low, high))];
  const grid = roundTicks(low, high, 7).map((value) => gridLine(up(value), value, value ? "" : "zero"));
  const axis = bottomAxis(roundTicks(0, games, 6).map((game) => [across(game), game]));
  return element("div.chart", {}, element("div", {}, plot(shapes(point), grid)), axis);
}

/** The first bot's lead after each pair of games, inside its 95% interval. */
function eloChart({ history, games, unboundedElo, bots }) {
  // The first few pairs swing too wildly to set the scale by.
  const settled = history.slice(Math.floor(history.length / 5)).flatMap(([, elo]) => elo);
  const bounded = settled.filter((elo) => Math.abs(elo) < unboundedElo);
  const [low, high] = [1.15 * smallest(bounded, -20), 1.15 * largest(bounded, 20)];
  const chart = historyChart(games, low, high, (point) => {
    const series = (part) => history.map(([game, elo]) => point(game, elo[part]));
    return [plotArea([...series(1), ...series(2).reverse()], 0), plotLine(series(0), 0)];
  });
  return [chart, element("div.keys", {}, lineKey(0, `${bots[0]} against ${bots[1]}, with its 95% interval`))];
}

/** As many of the leading bots as there are colours. */
function ratingChart({ history, games }, shown, rating) {
  const values = history.flatMap(([, ratings]) => shown.map((bot) => ratings[bot][rating]));
  const [low, high] = [smallest(values), largest(values)];
  const margin = Math.max(0.05 * (high - low), 1);
  const chart = historyChart(games, low - margin, high + margin, (point) =>
    shown.map((bot, index) =>
      plotLine(
        history.map(([game, ratings]) => point(game, ratings[bot][rating])),
        index,
      ),
    ),
  );
  return [
    chart,
    element(
      "div.keys",
      {},
      shown.map((bot, index) => lineKey(index, bot)),
    ),
  ];
}

/** `bins` are equal parts of the limit, and then the late turns. */
function histogram({ bot, bins, maxMs, limitMs }, colour) {
  const onTime = bins.length - 1;
  const across = scale(0, onTime + 2);
  const turns = bins.reduce((sum, count) => sum + count, 0);
  const most = largest(bins, 1);
  // On a logarithmic scale, one late turn still shows beside thousands of quick ones.
  const bars = bins.map((count, bin) => {
    const left = bin < onTime ? bin : bin + 0.6;
    return [across(left + 0.08), across(left + 0.92), Math.log1p(count) / Math.log1p(most)];
  });
  const ms = (bin) => Number(((bin * limitMs) / onTime).toPrecision(3));
  const tips = bars.map(([left, right], bin) => {
    const title = `${bin < onTime ? `${ms(bin)} to ${ms(bin + 1)} ms` : "late"}: ${counted(bins[bin], "turn")}`;
    return element("span.bin", { title, style: `left: ${percent(left)}; width: ${percent(right - left)}` });
  });
  const limit = element("span.limit-line", { style: `left: ${percent(across(onTime))}` });
  const shapes = [plotBars(bars.slice(0, onTime), colour), plotBars(bars.slice(onTime), "var(--alarm)")];
  return element(
    "div.histogram",
    {},
    element(
      "p",
      {},
      element("span.name", {}, bot),
      " ",
      bins[onTime] > 0 && element("span.badge", {}, `${bins[onTime]} late`),
    ),
    element("p.muted", {}, `${counted(turns, "turn")}, slowest ${shortMs(maxMs)} ms`),
    element("div.bins", {}, plot(shapes, limit, tips)),
    bottomAxis([0, onTime / 2, onTime].map((bin) => [across(bin), bin < onTime ? ms(bin) : `${limitMs} ms`])),
  );
}
