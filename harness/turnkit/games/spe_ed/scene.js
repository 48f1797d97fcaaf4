// spe_ed: trails, numbered heads, jumps and crashes.

const COLLIDED = 7;
const OWNER_BITS = 3;
// By way. Way 0 is a cell that was not entered from a neighbour.
const WAYS = [[0, 0], [0, -1], [1, 0], [0, 1], [-1, 0]];
const WAY_NAMES = ["", "up", "right", "down", "left"];
const TRAIL_INSET = 0.15;
const LEAST_MARK_PX = 8;

const ownerOf = (value) => value % (1 << OWNER_BITS);

/** A cell of a trail reaches back to the cell before it. */
function drawTrail(pen, colour, x, y, way) {
  const [dx, dy] = WAYS[way];
  const inset = Math.max(Math.round(TRAIL_INSET * pen.cellPx), 0.5) / pen.cellPx;
  const [side, reach] = [1 - 2 * inset, 2 * inset];
  const [left, top] = [x + inset - reach * Math.max(dx, 0), y + inset - reach * Math.max(dy, 0)];
  pen.block(left, top, side + reach * Math.abs(dx), side + reach * Math.abs(dy), colour);
}

/** It reaches every trail that ran into it. */
function drawCollision(pen, x, y) {
  pen.block(
    x - TRAIL_INSET,
    y - TRAIL_INSET,
    1 + 2 * TRAIL_INSET,
    1 + 2 * TRAIL_INSET,
    pen.tone("#4a505a", "#aab2bd"),
  );
}

function drawJump(pen, seat, from, to) {
  pen.line(centres([from, to]), { stroke: pen.theme.sides[seat], width: 0.2, dash: [0.1, 0.4] });
}

function drawHead(pen, seat, x, y, way, radius) {
  const { sides, card, ink } = pen.theme;
  const [dx, dy] = WAYS[way];
  const point = (ahead, aside) => [radius * (ahead * dx - aside * dy), radius * (ahead * dy + aside * dx)];
  pen.at(x, y, () => {
    pen.polygon([point(1.7, 0), point(0.8, 0.62), point(0.8, -0.62)], {
      fill: ink,
      stroke: card,
      width: 0.1 * radius,
    });
    pen.circle(0, 0, radius * 0.92, { fill: card, stroke: sides[seat], width: 0.32 * radius });
    pen.text(seat + 1, 0, 0, 1.15 * radius, ink, { weight: 700 });
  });
}

function drawCrash(pen, seat, x, y, radius) {
  const spike = (_, index) => {
    const [angle, length] = [(index * Math.PI) / 8, radius * (index % 2 ? 0.85 : 1.35)];
    return [length * Math.cos(angle), length * Math.sin(angle)];
  };
  pen.at(x, y, () => {
    pen.polygon(Array.from({ length: 16 }, spike), {
      fill: pen.theme.ink,
      stroke: pen.theme.card,
      width: 0.12 * radius,
    });
    pen.text(seat + 1, 0, 0, 1.1 * radius, pen.theme.card, { weight: 700 });
  });
}

/** An arrowhead whose tip is where the player crossed the edge. */
function drawDeparture(pen, seat, [x, y], way, size) {
  const [dx, dy] = WAYS[way];
  const point = (back, aside) => [x + 0.5 - dx * (0.5 + back) - dy * aside, y + 0.5 - dy * (0.5 + back) + dx * aside];
  const style = { fill: pen.theme.sides[seat], stroke: pen.theme.ink, width: 0.1 * size };
  pen.polygon([point(0, 0), point(0.9 * size, 0.7 * size), point(0.9 * size, -0.7 * size)], style);
}

/** The numbered mark moves aside where it would be cut off or cover another, and a line then points at the cell. */
function drawExit(pen, film, seat, radius) {
  const { cell, outside } = film.backdrop.exits[seat];
  const way = film.piecesNow[seat][2];
  const isShared = film.piecesNow.some(
    ([, , , active], other) => !active && other !== seat && `${film.backdrop.exits[other].cell}` === `${cell}`,
  );
  const place = [film.columns, film.rows].map((count, axis) => {
    const room = Math.min(cell[axis], count - 1 - cell[axis]) + 0.5;
    if (room < 1.35 * radius) return cell[axis] + 2.6 * radius * Math.sign(count / 2 - cell[axis] - 0.25);
    return cell[axis] - (isShared ? 2.2 * radius * WAYS[way][axis] : 0);
  });
  pen.line(centres([cell, place]), { stroke: pen.theme.ink, width: 0.2 * radius });
  pen.circle(cell[0] + 0.5, cell[1] + 0.5, 0.3, { fill: pen.theme.ink, stroke: pen.theme.card, width: 0.08 });
  if (outside) drawDeparture(pen, seat, outside, way, radius);
  drawCrash(pen, seat, ...place, radius);
}

const exitsNow = (film) => film.piecesNow.flatMap(([, , , active], seat) => (active ? [] : [seat]));

const scene = {
  deathWord: "out",

  legend: {
    head: (pen) => drawHead(pen, 0, -0.12, 0, 2, 0.35),
    "went out here": (pen) => drawCrash(pen, 0, 0, 0, 0.37),
    "left the board": (pen) => drawDeparture(pen, 0, [0.8, 0], 2, 0.65),
    collision: (pen) => drawCollision(pen, 0, 0),
    jump: (pen) => drawJump(pen, 0, [-0.35, 0], [1, 0]),
  },

  drawGround(pen, film) {
    const collisions = [];
    pen.squares(film.columns, film.rows, film.columns > 30 ? 5 : 1);
    for (const [round, seat, ...ends] of film.backdrop.jumps) {
      if (round < film.turn) drawJump(pen, seat, ends.slice(0, 2), ends.slice(2));
    }
    film.eachCell((x, y, value) => {
      if (ownerOf(value) === COLLIDED) collisions.push([x, y]);
      else if (value) drawTrail(pen, pen.theme.sides[ownerOf(value) - 1], x, y, value >> OWNER_BITS);
    });
    for (const [x, y] of collisions) drawCollision(pen, x, y);
  },

  drawPieces(pen, film) {
    // Heads keep a size that can be read, however small the cells are.
    const radius = Math.max(0.48, (LEAST_MARK_PX * devicePixelRatio) / pen.cellPx);
    for (const seat of exitsNow(film)) drawExit(pen, film, seat, radius);
    film.piecesNow.forEach(([x, y, way, active], seat) => active && drawHead(pen, seat, x, y, way, radius));
  },

  describe(film, x, y) {
    const owner = ownerOf(film.cell(x, y));
    const ground = owner === COLLIDED ? "collision" : (film.seats[owner - 1]?.name ?? "free");
    const heads = film.piecesNow.flatMap(([headX, headY, way, active]) =>
      active && headX === x && headY === y ? [`heading ${WAY_NAMES[way]}`] : [],
    );
    const exits = exitsNow(film)
      .filter((seat) => `${film.backdrop.exits[seat].cell}` === `${x},${y}`)
      .map((seat) => `${film.seats[seat].name} went out here`);
    return `${x},${y}: ${[ground, ...heads, ...exits].join(", ")}`;
  },

  fate: (film, seat) => exitsNow(film).includes(seat) && film.backdrop.exits[seat].text,
};
