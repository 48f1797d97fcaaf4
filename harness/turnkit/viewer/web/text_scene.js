// The scene of a game that has none of its own: the referee's drawing for a terminal. A cell is a line high.

const CHARACTER_WIDTH = 0.5;

const scene = {
  size(film) {
    const drawings = film.pieces.map((drawing) => drawing.split("\n"));
    const characters = largest(
      drawings.flat().map((line) => line.length),
      60,
    );
    return [
      Math.ceil(characters * CHARACTER_WIDTH) + 2,
      largest(
        drawings.map((lines) => lines.length),
        4,
      ) + 2,
    ];
  },

  text: (film) => film.piecesNow,

  drawGround(pen, film) {
    const { board, ink, mono } = pen.theme;
    pen.block(0, 0, pen.context.canvas.width, pen.context.canvas.height, board);
    film.piecesNow.split("\n").forEach((line, row) => {
      pen.text(visible(line), 1, row + 1.5, 0.82, ink, { weight: 400, align: "left", font: mono });
    });
  },
};
