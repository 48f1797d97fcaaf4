// CodeRunner, seen from the side: bricks, ladders, gold, holes, the runners, and the enemies on their routes.

const TERRAINS = ["empty", "brick", "ladder", "gold", "hole"];
const VISITED = 8;
const HOLE_OPEN_TURNS = 25;

const terrainOf = (value) => TERRAINS[value % VISITED];
const turnsUntil = (film, turn) => turn - film.turn + 1;
const skyColour = (pen) => pen.tone("#f1f5f9", "#10141b");
const brickColour = (pen) => pen.tone("#b3aaa0", "#4b4a4e");
const enemyColour = (pen) => pen.tone("#41354f", "#cdbfe3");

function drawBrick(pen, column, row) {
  const mortar = pen.tone("#dcd6ce", "#2a2b30");
  pen.block(column, row, 1, 1, brickColour(pen));
  for (const [down, across] of [[0, 0.25], [0.5, 0.75]]) {
    pen.block(column, row + down, 1, 0.04, mortar);
    pen.block(column + across, row + down, 0.04, 0.5, mortar);
  }
}

function drawLadder(pen, column, row) {
  const wood = pen.tone("#8d9aa6", "#71808f");
  for (const across of [0.18, 0.75]) pen.block(column + across, row, 0.07, 1, wood);
  for (const down of [0.13, 0.46, 0.8]) pen.block(column + 0.18, row + down, 0.64, 0.06, wood);
}

function drawGold(pen, column, row) {
  pen.at(column, row, () => {
    pen.circle(0, 0.08, 0.29, { fill: "#f7c928", stroke: "#a67c00", width: 0.05 });
    pen.line([[0, -0.04], [0, 0.2]], { stroke: "#a67c00", width: 0.07 });
  });
}

function drawAbsentGold(pen, column, row, turns) {
  pen.at(column, row, () => {
    pen.circle(0, 0.08, 0.33, { fill: skyColour(pen), stroke: "#c39a1a", width: 0.035, dash: [0.06, 0.1] });
    if (turns) pen.text(turns, 0, 0.08, 0.3, pen.theme.muted, { weight: 400, room: 0.54 });
  });
}

/** A hole fills up from below as its time runs out. */
function drawHole(pen, column, row, turns, diggers) {
  const filled = 1 - turns / HOLE_OPEN_TURNS;
  const stroke = diggers.length > 1 ? pen.theme.ink : pen.theme.sides[diggers[0]];
  pen.block(column, row + 1 - filled, 1, filled, brickColour(pen), 0.45);
  pen.line(
    [
      [column + 0.04, row + 0.04],
      [column + 0.04, row + 0.96],
      [column + 0.96, row + 0.96],
      [column + 0.96, row + 0.04],
    ],
    { stroke, width: 0.07 },
  );
}

function drawTimer(pen, column, row, turns) {
  pen.box(column + 0.16, row + 0.26, 0.68, 0.48, 0.14, { fill: pen.theme.ink });
  pen.text(turns, column + 0.5, row + 0.5, 0.38, pen.theme.card, { room: 0.6 });
}

function drawEnemy(pen, column, row, master, chasing, alpha = 1) {
  pen.at(column, row, () => {
    pen.paint({ fill: enemyColour(pen), alpha }, (context) => {
      context.arc(0, -0.03, 0.36, Math.PI, 0);
      [0.36, 0.18, 0, -0.18, -0.36].forEach((x, index) => context.lineTo(x, index % 2 ? 0.32 : 0.48));
    });
    for (const x of [-0.14, 0.14]) pen.circle(x, -0.05, 0.085, { fill: skyColour(pen), alpha });
    if (master >= 0) pen.block(-0.36, 0.11, 0.72, 0.17, pen.theme.sides[master], alpha);
    if (chasing) pen.text("!", 0.42, -0.3, 0.5, pen.theme.alarm, { weight: 800 });
  });
}

function drawRunner(pen, seat, column, row, alpha = 1) {
  const { sides, onSide } = pen.theme;
  pen.at(column, row, () => {
    for (const way of [-1, 1])
      pen.line(
        [[0.1 * way, 0.15], [0.2 * way, 0.43], [0.3 * way, 0.43]],
        { stroke: sides[seat], width: 0.13, alpha },
      );
    pen.circle(0, -0.1, 0.38, { fill: sides[seat], stroke: skyColour(pen), width: 0.04, alpha });
    pen.text("RB"[seat], 0, -0.1, 0.48, onSide, { weight: 700 });
  });
}

function drawRoute(pen, cells) {
  const points = cells.map(([column, row]) => [column + 0.5, row + 0.86]);
  const style = { stroke: pen.tone("#9b7cc4", "#8f78b8"), width: 0.06, dash: [0.2, 0.3], alpha: 0.9 };
  // Every step is drawn left to right or downwards, so that the dashes of the way back fall on the same spots.
  const steps = points
    .slice(1)
    .map((point, index) => [points[index], point].sort(([ax, ay], [bx, by]) => ax - bx || ay - by));
  pen.paint(style, (context) =>
    steps.forEach(([from, to]) => (context.moveTo(...from), context.lineTo(...to))),
  );
}

/** In the top corner, clear of the timer of gold that lies there too. */
function drawRevival(pen, column, row, turns) {
  const top = Math.max(row - 0.16, 0);
  pen.box(column + 0.42, top, 0.58, 0.42, 0.14, { fill: pen.theme.card, stroke: pen.theme.ink, width: 0.03 });
  pen.text(turns, column + 0.71, top + 0.21, 0.33, pen.theme.ink, { room: 0.5 });
}

const drawKiller = (pen, column, row) =>
  pen.circle(column + 0.5, row + 0.5, 0.56, { stroke: pen.theme.alarm, width: 0.09 });

function drawDeath(pen, column, row) {
  pen.cross(column + 0.5, row + 0.5, 0.22, { stroke: pen.theme.card, width: 0.2 });
  pen.cross(column + 0.5, row + 0.5, 0.22, { stroke: pen.theme.alarm, width: 0.1 });
}

/** Each is its cell, and its killers as they stand now. It shows on its own turn and on the next. */
const deathsAround = (film) =>
  film.pieces
    .slice(film.frame, film.frame + 2)
    .flatMap(({ deaths }) => deaths)
    .map(([column, row, kind, killers]) => [column, row, killers.map((index) => film.piecesNow[kind][index])]);

const drawUnvisited = (pen, column, row) =>
  pen.circle(column + 0.5, row + 0.5, 0.07, { fill: pen.theme.muted, alpha: 0.5 });

const scene = {
  switches: [
    { id: "routes", label: "Enemy routes", on: true },
    { id: "unvisited", label: "Unvisited cells", on: false },
  ],

  legend: {
    gold: (pen) => drawGold(pen, 0, -0.08),
    "gold returns in": (pen) => drawAbsentGold(pen, 0, -0.08, 9),
    "hole closes in": (pen) => (drawHole(pen, 0, 0, 9, [0]), drawTimer(pen, 0, 0, 9)),
    enemy: (pen) => drawEnemy(pen, 0, 0, -1, false),
    "off its route": (pen) => drawEnemy(pen, -0.08, 0, -1, true),
    "with a master": (pen) => drawEnemy(pen, 0, 0, 1, false),
    "revives in": (pen) => drawRevival(pen, -0.2, 0.45, 9),
    death: (pen) => drawDeath(pen, 0, 0),
    "killer or digger": (pen) => (pen.context.scale(0.8, 0.8), drawKiller(pen, 0.12, 0.12)),
    route: (pen) =>
      drawRoute(pen, [[-0.35, -0.36], [0.6, -0.36]]),
  },

  drawGround(pen, film, { routes, unvisited }) {
    pen.block(0, 0, film.columns, film.rows, skyColour(pen));
    film.eachCell((column, row, value) => {
      if (terrainOf(value) === "brick") return drawBrick(pen, column, row);
      if (terrainOf(value) === "ladder") drawLadder(pen, column, row);
      if (unvisited && value < VISITED) drawUnvisited(pen, column, row);
    });
    for (const [column, row, turn, diggers] of film.piecesNow.holes)
      drawHole(pen, column, row, turnsUntil(film, turn), diggers);
    if (routes) for (const route of film.backdrop.routes) drawRoute(pen, route);
  },

  drawPieces(pen, film) {
    const { runners, enemies, holes } = film.piecesNow;
    const faint = (revival) => (revival === null ? 1 : 0.25);
    const together = runners[0][0] === runners[1][0] && runners[0][1] === runners[1][1];
    for (const [column, row, turn] of film.piecesNow.gold)
      drawAbsentGold(pen, column, row, turnsUntil(film, turn));
    film.eachCell((column, row, value) => terrainOf(value) === "gold" && drawGold(pen, column, row));
    for (const [column, row, revival, master, chasing] of enemies)
      drawEnemy(pen, column, row, master, chasing && revival === null, faint(revival));
    runners.forEach(([column, row, revival], seat) =>
      drawRunner(pen, seat, column + (together ? 0.44 * seat - 0.22 : 0), row, faint(revival)),
    );
    const everyone = [...runners, ...enemies];
    for (const [column, row, revival] of everyone) {
      if (revival !== null) drawRevival(pen, column, row, turnsUntil(film, revival));
    }
    for (const [column, row, turn] of holes) {
      const taken = everyone.some(([x, y, revival]) => x === column && y === row && revival === null);
      const aside = column < film.columns - 1 ? 0.8 : -0.8;
      drawTimer(pen, column + (taken ? aside : 0), row, turnsUntil(film, turn));
    }
    for (const [column, row, killers] of deathsAround(film)) {
      for (const [x, y] of killers) drawKiller(pen, x, y);
      drawDeath(pen, column, row);
    }
  },

  describe(film, column, row) {
    const { runners, enemies, holes, gold } = film.piecesNow;
    const here = (pieces, words) =>
      pieces.flatMap((piece, index) =>
        piece[0] === column && piece[1] === row ? [words(piece, index)] : [],
      );
    const wait = (turn) => `in ${turnsUntil(film, turn)}`;
    const living = (name, revival) => (revival === null ? name : `${name} revives ${wait(revival)}`);
    const parts = [
      terrainOf(film.cell(column, row)),
      ...here(holes, (hole) => `closes ${wait(hole[2])}`),
      ...here(gold, (coin) => `gold returns ${wait(coin[2])}`),
      ...here(runners, (runner, seat) => living(film.seats[seat].name, runner[2])),
      ...here(enemies, ([, , revival, master], index) =>
        living(`enemy ${index}${master < 0 ? "" : ` (master ${film.seats[master].name})`}`, revival),
      ),
      ...here(deathsAround(film), () => "a runner dies here"),
      ...here(deathsAround(film).flatMap(([, , killers]) => killers), () => "the killer"),
    ];
    return `row ${row}, column ${column}: ${parts.join(", ")}`;
  },
};
