const drawPebble = (pen, column, row) => pen.circle(column + 0.5, row + 0.5, 0.4, { fill: pen.theme.ink });

const scene = {
  switches: [],
  legend: { pebble: (pen) => drawPebble(pen, 0, 0) },
  drawGround(pen, film) {},
  drawPieces(pen, film) {
    film.eachCell((column, row, value) => value && drawPebble(pen, column, row));
  },
  describe: (film, column, row) => (film.cell(column, row) ? "pebble" : "taken"),
};
