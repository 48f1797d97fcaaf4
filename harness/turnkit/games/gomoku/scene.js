// Trap Gomoku: numbered stones on the crossings, traps, and the winning line.

const TRAP = 3;

function drawStone(pen, seat, column, row, number) {
  const { sides, onSide } = pen.theme;
  pen.at(column, row, () => {
    pen.circle(0.015, 0.04, 0.44, { fill: "#000", alpha: 0.18 });
    pen.circle(0, 0, 0.44, { fill: sides[seat] });
    // B's stones have a ring, so that the sides differ in black and white too.
    if (seat) pen.circle(0, 0, 0.365, { stroke: onSide, width: 0.03, alpha: 0.75 });
    if (number) pen.text(number, 0, 0, number > 99 ? 0.3 : 0.37, onSide);
  });
}

function drawTrap(pen, column, row) {
  pen.at(column, row, () => {
    pen.box(-0.32, -0.32, 0.64, 0.64, 0.12, { fill: pen.tone("#4a4640", "#4c535e") });
    pen.cross(0, 0, 0.13, { stroke: pen.tone("#f5ecd7", "#12151a"), width: 0.07 });
  });
}

function drawLostStone(pen, seat, column, row, number) {
  pen.at(column, row, () => {
    pen.circle(0.27, -0.27, 0.23, { fill: pen.theme.card, stroke: pen.theme.sides[seat], width: 0.05 });
    if (number) pen.text(number, 0.27, -0.27, 0.22, pen.theme.ink, { room: 0.36 });
  });
}

const drawLastMove = (pen, column, row) =>
  pen.circle(column + 0.5, row + 0.5, 0.46, { stroke: pen.theme.ink, width: 0.07 });

const drawAnswer = (pen, seat, column, row) =>
  pen.circle(column + 0.5, row + 0.5, 0.38, {
    stroke: pen.theme.sides[seat],
    width: 0.09,
    dash: [0.08, 0.16],
  });

const drawWinningLine = (pen, cells) =>
  pen.line(centres(cells), { stroke: pen.tone("#ffd23f", "#fff0a8"), width: 1.14 });

const movesSoFar = (film) => film.backdrop.moves.slice(0, film.piecesNow.steps);

const scene = {
  switches: [{ id: "numbers", label: "Move numbers", on: true }],

  legend: {
    A: (pen) => drawStone(pen, 0, 0, 0),
    B: (pen) => drawStone(pen, 1, 0, 0),
    trap: (pen) => drawTrap(pen, 0, 0),
    "stone lost in a trap": (pen) => (drawTrap(pen, 0, 0), drawLostStone(pen, 0, -0.03, 0.03)),
    "last move": (pen) => drawLastMove(pen, 0, 0),
    "next move": (pen) => drawAnswer(pen, 0, 0, 0),
    "winning line": (pen) =>
      drawWinningLine(pen, [[0, 0], [1, 0]]),
  },

  drawGround(pen, film) {
    const size = film.columns;
    const lines = pen.tone("#c9bc9c", "#3b414b");
    pen.box(0, 0, size, size, 0.2, { fill: pen.tone("#f5ecd7", "#22262d") });
    for (let index = 0.5; index < size; index++) {
      pen.block(index, 0.5, 0, size - 1, lines);
      pen.block(0.5, index, size - 1, 0, lines);
    }
    for (const [x, y] of centres([[3, 3], [11, 3], [7, 7], [3, 11], [11, 11]]))
      pen.circle(x, y, 0.08, { fill: lines });
  },

  drawPieces(pen, film, { numbers }) {
    const moves = movesSoFar(film);
    drawWinningLine(pen, film.piecesNow.line);
    film.eachCell((column, row, value) => value === TRAP && drawTrap(pen, column, row));
    moves.forEach(([column, row], index) => {
      const draw = film.cell(column, row) === TRAP ? drawLostStone : drawStone;
      draw(pen, index % 2, column, row, numbers && index + 1);
    });
    if (moves.length) drawLastMove(pen, ...moves.at(-1));
    const seat = moves.length % 2;
    const [row, column] = (film.seats[seat].move[film.frame] ?? "").split(",").map(Number);
    if (column >= 0) drawAnswer(pen, seat, column, row);
  },

  describe(film, column, row) {
    const steps = movesSoFar(film).flatMap(([x, y], index) => (x === column && y === row ? [index + 1] : []));
    const content = ["free", "A", "B", "trap"][film.cell(column, row)];
    const winning = film.piecesNow.line.some(([x, y]) => x === column && y === row);
    return `${row},${column}: ${content}${steps.length ? `, step ${steps.join(", ")}` : ""}${winning ? ", winning line" : ""}`;
  },
};
