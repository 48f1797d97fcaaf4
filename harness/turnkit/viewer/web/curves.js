// Charts of the numbers that bots printed, and of a review's estimate.

/** Four digits, and a sign where that is not all of them. */
function briefly(value) {
  const rounded = Number(value.toPrecision(4));
  return rounded === value || Number.isInteger(value) ? `${value}` : `≈${rounded}`;
}

function curvePlot(film, curves, across) {
  const values = curves.flatMap(({ points }) => points.map(([, value]) => value));
  const [low, high] = [smallest(values), largest(values)];
  const up = scale(low, high);
  const place = ([frame, value]) => [across(frame), up(value)];
  const lines = curves.map(({ seat, points }) =>
    (points.length > 1 ? plotLine : plotDots)(points.map(place), film.seats[seat].side),
  );
  const ticks = low < high ? fineTicks(low, high, 3) : [[low, briefly(low)]];
  const findings = film.marks.filter(({ kind }) => kind === "review" && !curves[0].drops.length);
  const heights = new Map(curves[0].points.map(([frame, value]) => [frame, up(value)]));
  return plot(
    lines,
    ticks.map(([value, label]) => gridLine(up(value), label)),
    markLinks(film, findings, across, ({ frame }) => heights.get(frame) ?? 1),
  );
}

/** A drop links to the turn before it, on which the bot chose its move. */
function dropLinks(film, curves) {
  const link = ([[before, high], [after, low]]) =>
    element(
      "a",
      { href: `#turn=${film.turns[before]}`, title: `${briefly(high)}, then ${briefly(low)} on ${film.caption(after)}` },
      `${film.caption(before)} (−${Number((high - low).toPrecision(3))})`,
    );
  return curves
    .filter(({ drops }) => drops.length)
    .map(({ seat, drops }) => element("p.keys.drops", {}, `Largest drops of ${film.seats[seat].name}:`, drops.map(link)));
}
