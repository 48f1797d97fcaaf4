// Ultimate Tic-Tac-Toe: crosses and noughts, the cells that are open, and the small boards that are won.

const LEGAL = 3;

function drawMark(pen, seat, x, y, radius, look = {}) {
  const style = { stroke: pen.theme.sides[seat], width: radius * 0.3, ...look };
  if (seat) pen.circle(x, y, radius, style);
  else pen.cross(x, y, radius * 0.85, style);
}

const drawOpen = (pen, column, row) =>
  pen.box(column + 0.06, row + 0.06, 0.88, 0.88, 0.1, { fill: pen.tone("#dcead3", "#2c3a31") });

const drawLast = (pen, column, row) =>
  pen.box(column + 0.08, row + 0.08, 0.84, 0.84, 0.1, { stroke: pen.theme.ink, width: 0.05 });

const scene = {
  switches: [],

  legend: {
    X: (pen) => drawMark(pen, 0, 0.5, 0.5, 0.3),
    O: (pen) => drawMark(pen, 1, 0.5, 0.5, 0.3),
    "legal move": (pen) => drawOpen(pen, 0, 0),
    "last move": (pen) => drawLast(pen, 0, 0),
  },

  drawGround(pen, film) {
    pen.box(0, 0, 9, 9, 0.1, { fill: pen.tone("#faf7f0", "#22262d") });
    film.eachCell((column, row, value) => value === LEGAL && drawOpen(pen, column, row));
    for (const at of [1, 2, 4, 5, 7, 8, 3, 6]) {
      const thin = { stroke: pen.tone("#cfc8b8", "#3b414b"), width: 0.02 };
      const style = at % 3 ? thin : { stroke: pen.tone("#6b665c", "#8b939f"), width: 0.06 };
      pen.line([[at, 0.05], [at, 8.95]], style);
      pen.line([[0.05, at], [8.95, at]], style);
    }
  },

  drawPieces(pen, film) {
    const { boards, last, line } = film.piecesNow;
    const middle = ([column, row]) => [3 * column + 1.5, 3 * row + 1.5];
    film.eachCell((column, row, value) => {
      const isSettled = boards.some(([x, y]) => x === Math.floor(column / 3) && y === Math.floor(row / 3));
      if (value && value !== LEGAL)
        drawMark(pen, value - 1, column + 0.5, row + 0.5, 0.28, { alpha: isSettled ? 0.3 : 1 });
    });
    for (const board of boards) drawMark(pen, board[2], ...middle(board), 1.1, { width: 0.2 });
    if (last[0] >= 0) drawLast(pen, ...last);
    pen.line(line.map(middle), { stroke: pen.theme.ink, width: 0.12 });
  },

  describe: (film, column, row) => `${row},${column}: ${["free", "X", "O", "legal"][film.cell(column, row)]}`,
};
