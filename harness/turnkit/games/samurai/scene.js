// SamurAI 3x3: territory, homes and samurai, as they are or as one side sees them.

const NOBODY = 8;
const SEEN_BITS = { A: 16, B: 32 };
const [SHOWN, HIDDEN, DISQUALIFIED] = [0, 1, -1];
const TERRITORY_STRENGTHS = [0.5, 0.37, 0.25];
// SVG paths about the middle of a cell. The weapons are the spear, the swords and the axe.
const WEAPONS = [
  "M-.19 .19 L.19 -.19 L.03 -.14 L.14 -.03 L.19 -.19",
  "M-.18 .18 L.17 -.17 M.18 .18 L-.17 -.17 M-.17 .05 L-.05 .17 M.17 .05 L.05 .17",
  "M0 .24 V-.2 M-.18 -.17 Q-.25 -.07 -.18 .03 L.18 -.17 Q.25 -.07 .18 .03 Z M-.18 -.07 H.18",
];
const GATE = "M-.27 -.22 H.27 M-.22 -.06 H.22 M-.14 -.22 L-.16 .27 M.14 -.22 L.16 .27";

const sideOf = (id) => Math.floor(id / 3);
const ownerOf = (value) => value % 16;
const inView = (value, view) => !(view in SEEN_BITS) || (value & SEEN_BITS[view]) > 0;

/** The samurai that the view knows the whereabouts of. Only the one to act is told of its own injury. */
function samuraiInView(film, view) {
  const all = film.piecesNow.samurai.map(([x, y, status, recovery], id) => ({ id, x, y, status, recovery }));
  if (!(view in SEEN_BITS)) return all;
  return all.flatMap((samurai) => {
    const isOwn = view === "AB"[sideOf(samurai.id)];
    if (!isOwn && (samurai.status === HIDDEN || !inView(film.cell(samurai.x, samurai.y), view))) return [];
    return [isOwn && samurai.id === film.piecesNow.actor ? samurai : { ...samurai, recovery: 0 }];
  });
}

function drawTerritory(pen, owner, x, y) {
  const colour = pen.theme.sides[sideOf(owner)];
  pen.box(x + 0.05, y + 0.05, 0.92, 0.92, 0.08, {
    fill: colour,
    alpha: TERRITORY_STRENGTHS[owner % 3] + pen.tone(0, 0.2),
  });
  // Side B's squares have a dot, so that the sides differ in black and white too.
  if (sideOf(owner))
    pen.circle(x + 0.5, y + 0.5, 0.05, { fill: pen.tone(colour, pen.theme.board), alpha: 0.7 });
}

function drawHome(pen, id, x, y) {
  pen.at(x, y, () => {
    pen.box(-0.46, -0.46, 0.94, 0.94, 0.08, { fill: pen.theme.sides[sideOf(id)], alpha: 0.85 });
    pen.outline(GATE, { stroke: pen.theme.onSide, width: 0.07 });
  });
}

function drawFog(pen, x, y) {
  pen.block(x, y, 1, 1, pen.tone("#d3d5d9", "#2c3139"));
  pen.line([[x + 0.3, y + 0.7], [x + 0.7, y + 0.3]], { stroke: pen.tone("#bbbec4", "#3c424c"), width: 0.04 });
}

function drawSamurai(pen, { id, x, y, status, recovery }, size = 1) {
  const { sides, onSide, card, ink, muted } = pen.theme;
  const colour = status === DISQUALIFIED || recovery ? muted : sides[sideOf(id)];
  pen.at(x, y, () => {
    pen.context.scale(size, size);
    if (status === HIDDEN)
      pen.circle(0, 0, 0.39, { fill: card, stroke: colour, width: 0.07, dash: [0.09, 0.135] });
    else pen.circle(0, 0, 0.41, { fill: colour, stroke: card, width: 0.06 });
    if (recovery) return pen.text(recovery, 0, 0, 0.42, card);
    if (status === DISQUALIFIED)
      return pen.line(
        [[-0.2, 0], [0.2, 0]],
        { stroke: card, width: 0.12 },
      );
    pen.outline(WEAPONS[id % 3], { stroke: status === HIDDEN ? ink : onSide, width: 0.065 });
  });
}

function drawStruck(pen, x, y) {
  pen.box(x + 0.1, y + 0.1, 0.82, 0.82, 0.06, {
    stroke: pen.theme.ink,
    width: 0.03,
    alpha: 0.7,
    dash: [0.06, 0.1],
  });
}

const drawActor = (pen, x, y) => pen.circle(x + 0.5, y + 0.5, 0.46, { stroke: pen.theme.ink, width: 0.07 });
const legendSamurai = (id, status, recovery) => (pen) =>
  drawSamurai(pen, { id, x: 0, y: 0, status, recovery }, 1.12);

const scene = {
  deathWord: "injured or out",

  views: [
    { id: "true", label: "True board" },
    { id: "A", label: "A's view", side: 0 },
    { id: "B", label: "B's view", side: 1 },
  ],

  legend: {
    spear: legendSamurai(0, SHOWN),
    swords: legendSamurai(1, SHOWN),
    axe: legendSamurai(2, SHOWN),
    hidden: legendSamurai(0, HIDDEN),
    injured: legendSamurai(0, SHOWN, 9),
    "to act": (pen) => drawActor(pen, 0, 0),
    home: (pen) => drawHome(pen, 0, 0, 0),
    "just struck": (pen) => drawStruck(pen, 0, 0),
    unseen: (pen) => drawFog(pen, 0, 0),
  },

  drawGround(pen, film, { view }) {
    pen.squares(film.columns, film.rows);
    film.eachCell((x, y, value) => {
      if (!inView(value, view)) drawFog(pen, x, y);
      else if (ownerOf(value) !== NOBODY) drawTerritory(pen, ownerOf(value), x, y);
    });
    film.backdrop.homes.forEach(([x, y], id) => drawHome(pen, id, x, y));
    // A side is not told what was struck, only who owns the squares that it sees.
    if (!(view in SEEN_BITS)) for (const [x, y] of film.piecesNow.struck) drawStruck(pen, x, y);
  },

  drawPieces(pen, film, { view }) {
    for (const group of groupBy(samuraiInView(film, view), ({ x, y }) => `${x},${y}`).values()) {
      group.forEach((samurai, index) => {
        const shift = group.length > 1 ? 0.44 * (index / (group.length - 1) - 0.5) : 0;
        drawSamurai(
          pen,
          { ...samurai, x: samurai.x + shift, y: samurai.y + shift },
          group.length > 1 ? 0.7 : 1,
        );
        if (samurai.id === film.piecesNow.actor) drawActor(pen, samurai.x, samurai.y);
      });
    }
  },

  stateInView(film, seat, { view }) {
    const known = samuraiInView(film, view).find(({ id }) => id === seat);
    if (film.piecesNow.samurai[seat][2] === DISQUALIFIED) return "disqualified";
    if (!known) return "unseen";
    if (known.recovery) return film.seats[seat].state[film.frame];
    return known.status === HIDDEN ? "hidden" : "";
  },

  describe(film, x, y, { view }) {
    const value = film.cell(x, y);
    const nameOf = (id) => film.seats[id].name;
    const home = film.backdrop.homes.findIndex((square) => square[0] === x && square[1] === y);
    let ground = ownerOf(value) === NOBODY ? "free" : `owned by ${nameOf(ownerOf(value))}`;
    if (!inView(value, view)) ground = "unseen";
    if (home >= 0) ground = `home of ${nameOf(home)}`;
    const standing = samuraiInView(film, view)
      .filter((samurai) => samurai.x === x && samurai.y === y)
      .map(
        ({ id, status, recovery }) =>
          `${nameOf(id)} ${recovery ? "injured" : ["disqualified", "shown", "hidden"][status + 1]}`,
      );
    return `${x},${y}: ${[ground, ...standing].join(", ")}`;
  },
};
