// Puts the report of a match or a tournament together. report_data.py writes the data.

const TEXT_COLUMNS = ["bot", "faults", "out in"];
const MOST_CROSS_BOTS = 40;
const SPRT_DECISIONS = { H1: "H1 accepted", H0: "H0 accepted" };

function card(id, title, remark, ...content) {
  const heading = element("div.heading", {}, element("h2", {}, title), element("span.keys", {}, remark));
  const half = id === "history" || id === "cross";
  return element(`section.card.${half ? "" : "wide"}`, { id }, heading, content);
}

function table(headings, rows) {
  const body = element(
    "tbody",
    {},
    rows.map((cells) => element("tr", {}, cells)),
  );
  return element(
    "div.scrolls",
    {},
    element("table", {}, element("thead", {}, element("tr", {}, headings)), body),
  );
}

const plainHeadings = (...titles) => titles.map((title) => element("th", {}, title));

function verdict({ match, bots, standings, finished, games }) {
  if (!games) return "No game has been played.";
  if (standings.length === 1) return ""; // it met only the house bots, which are not ranked
  if (!match) {
    const leaders = standings.filter((row, index) => row.rank === 1 || !index).map((row) => row.bot);
    return leaders.length > 1
      ? `${leaders.join(", ")} share first place.`
      : `${leaders[0]} ${finished ? "is first" : "leads"}.`;
  }
  const stronger = match.elo_low > 0 ? bots[0] : match.elo_high < 0 && bots[1];
  // An interval that a sequential test stopped is biased, so the test's own decision stands instead.
  if (match.sprt) return `SPRT: ${SPRT_DECISIONS[match.sprt.decision] ?? "no decision"}.`;
  return stronger ? `${stronger} is stronger.` : "These games do not show which is stronger.";
}

function matchFigures({ match, bots, unboundedElo }) {
  const figure = (title, value, remark) =>
    element(
      "section.card",
      {},
      element("h2", {}, title),
      element("b", {}, value),
      element("span.muted", {}, remark),
    );
  const elo = (value) => (Math.abs(value) < unboundedElo ? signed(value) : "no bound");
  const { sprt } = match;
  const error = match.margin_error === null ? "" : `± ${match.margin_error.toFixed(2)} `;
  return element(
    "div.wide",
    { id: "figures" },
    figure("Elo", elo(match.elo), `95%: ${elo(match.elo_low)} to ${elo(match.elo_high)}`),
    figure("Won, drawn, lost", `${match.wins}–${match.draws}–${match.losses}`, `by ${bots[0]}`),
    figure("Margin", signed(match.margin, 2), `${error}points a game`),
    sprt &&
      figure(
        "SPRT",
        `LLR ${sprt.llr.toFixed(2)}`,
        `bounds ${sprt.lower.toFixed(2)}, ${sprt.upper.toFixed(2)}; H0 ${sprt.elo0}, H1 ${sprt.elo1} Elo`,
      ),
  );
}

function standingsCard({ standings, rankedBy }, swatchOf) {
  const keys = Object.keys(standings[0]);
  const kind = (key) =>
    key === "faults" ? key : TEXT_COLUMNS.includes(key.replace("_", " ")) || key === "rank" ? "" : "number";
  const cell = (key, value) => {
    if (key === "bot") return element("td.name", {}, swatchOf(value), value);
    const fractions = standings.some((row) => typeof row[key] === "number" && !Number.isInteger(row[key]));
    if (key !== "faults") return element(`td.${kind(key)}`, {}, fractions ? value?.toFixed(2) : value);
    const badges = Object.entries(value).map(([fault, count]) =>
      element("span.badge", {}, `${count} ${fault}`),
    );
    return element("td.faults", {}, badges.length ? badges : element("span.muted", {}, "none"));
  };
  const headings = keys.map((key) => element(`th.${kind(key)}`, {}, key.replaceAll("_", " ")));
  const rows = standings.map((row) => keys.map((key) => cell(key, row[key])));
  return card("standings", "Standings", rankedBy && `Ranked by ${rankedBy}`, table(headings, rows));
}

function crossCard({ standings, cross }) {
  const cell = (record) => {
    const games = record?.reduce((sum, count) => sum + count);
    if (!games) return element("td.muted", {}, "·");
    const share = (record[0] + record[1] / 2) / games;
    const style = `background: color-mix(in srgb, ${sideColour(share > 0.5 ? 1 : 0)} ${Math.abs(share - 0.5) * 80}%, var(--well))`;
    return element(
      "td",
      { style },
      element("b", {}, `${Math.round(100 * share)}%`),
      element("small", {}, record.join("–")),
    );
  };
  const leading = (items) => items.slice(0, MOST_CROSS_BOTS);
  const width = `width: ${percent(0.75 / leading(cross.columns).length)}`;
  const headings = ["", ...leading(cross.columns)].map((name) =>
    element("th", { title: name, style: name && width }, shortName(name, 14)),
  );
  const rows = leading(cross.rows).map((row, index) => [
    element("td.name", {}, standings[index].bot),
    leading(row).map(cell),
  ]);
  const cut = cross.columns.length > MOST_CROSS_BOTS ? `, for the first ${MOST_CROSS_BOTS} bots` : "";
  return card(
    "cross",
    "Cross table",
    `The row's share of the points, and won–drawn–lost${cut}`,
    table(headings, rows),
  );
}

function bracketCard({ bracket }) {
  const rows = bracket.map(({ stage, bots, scores, advanced, tie }) =>
    [
      stage,
      bots.join(" v "),
      scores.map((pair) => pair.join(":")).join(", "),
      advanced + (tie ? " (a tie: the higher seed)" : ""),
    ].map((text) => element("td", {}, text)),
  );
  return card("bracket", "Knockout", "", table(plainHeadings("stage", "match", "scores", "advanced"), rows));
}

function lossesCard({ losses: { bot, count, listed } }) {
  const rows = listed.map((loss) => {
    const name = `${loss.stage}, game ${loss.number}`;
    const fault =
      loss.verdict &&
      element(
        "p.detail",
        {},
        element("span.badge", {}, loss.verdict),
        " ",
        loss.detail.trim().split("\n").at(-1),
      );
    return [
      element("td", {}, loss.link ? element("a", { href: loss.link }, name) : name),
      element("td", {}, loss.seats.join(", ")),
      element("td", {}, loss.opponents.join(", ")),
      element("td.muted", {}, loss.seed),
      element(
        "td",
        {},
        loss.outcome,
        fault,
        loss.problem && element("p.detail", {}, `No replay: ${loss.problem}`),
      ),
    ];
  });
  const remark =
    listed.length < count &&
    `${listed.length} of ${count}, faults first. For more: turnkit report DIR --losses N`;
  const content = count
    ? table(plainHeadings("replay", "seat", "against", "seed", "outcome"), rows)
    : element("p.muted", {}, "It lost no game.");
  return card("losses", ["Losses of ", element("span.as-typed", {}, bot)], remark, content);
}

function showReportHeading(report) {
  const { title, match, bots, format, games, seed, machine, judgeErrors, finished, warnings } = report;
  const heading = `${title}: ${match ? bots.map((bot) => shortName(bot)).join(" vs ") : `a tournament of ${counted(bots.length, "bot")}`}`;
  document.title = visible(heading);
  fill(byId("title"), heading);
  fill(byId("verdict"), verdict(report));
  const computer = machine && `${machine.processor}, ${counted(machine.cores, "core")}`;
  fill(
    byId("source"),
    [counted(games, "game"), format && `format ${format}`, `seed ${seed}`, computer]
      .filter(Boolean)
      .join(" · "),
  );
  const notices = [
    !finished && "This run has not finished. These are the games so far.",
    judgeErrors > 0 &&
      `${counted(judgeErrors, "judge error")}: turnkit's own failures, which count against no bot.`,
    ...warnings,
  ];
  fill(
    byId("notices"),
    notices.filter(Boolean).map((text) => element("p.notice", {}, text)),
  );
}

startPage((report) => {
  // One sample makes no line, so it is drawn level.
  if (report.history.length === 1) report.history.unshift([0, report.history[0][1]]);
  showReportHeading(report);
  if (!report.games) return;
  const ranked = report.standings.map((row) => row.bot);
  const followed = report.losses.bot;
  const charted = ranked.slice(0, SIDE_COLOURS);
  if (!charted.includes(followed)) charted.splice(SIDE_COLOURS - 1, 1, followed);
  const swatchOf = (bot) => charted.includes(bot) && swatch(charted.indexOf(bot));
  const colourOf = (bot) => (charted.includes(bot) ? sideColour(charted.indexOf(bot)) : "var(--muted)");
  const rating = "skill" in report.standings[0] ? "skill" : "elo";
  const place = ({ bot }) => report.cross.columns.indexOf(bot);
  const histograms = report.times
    .sort((one, other) => place(one) - place(other))
    .map((times) => histogram(times, colourOf(times.bot)));
  const cards = [
    report.match && matchFigures(report),
    standingsCard(report, swatchOf),
    card(
      "history",
      `${rating} over time`,
      "By games played",
      report.match ? eloChart(report) : ratingChart(report, charted, rating),
    ),
    crossCard(report),
    report.bracket?.length > 0 && bracketCard(report),
    card(
      "times",
      "Turn times",
      "Heights are logarithmic. Late turns are right of the limit",
      element("div.histograms", {}, histograms),
    ),
    lossesCard(report),
  ];
  fill(byId("cards"), cards);
  byId("cards").classList.toggle("large-field", report.cross.columns.length > SIDE_COLOURS);
});
