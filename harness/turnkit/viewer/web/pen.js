// Draws on a canvas in units of cells. The cell (column, row) spans column..column + 1, and likewise down.
// A style has any of: fill, stroke, width, dash, alpha.

function readTheme() {
  const styles = getComputedStyle(document.documentElement);
  const read = (name) => styles.getPropertyValue(`--${name}`).trim();
  return {
    dark: document.documentElement.dataset.theme === "dark",
    sides: Array.from({ length: SIDE_COLOURS }, (_, side) => read(`side${side}`)),
    onSide: read("on-side"),
    boardLine: read("board-line"),
    ...Object.fromEntries(
      ["card", "ink", "muted", "alarm", "board", "sans", "mono"].map((name) => [name, read(name)]),
    ),
  };
}

class Pen {
  /** `left` and `top` are where the first cell starts, in pixels. */
  constructor(canvas, theme, cellPx, left = 0, top = 0) {
    this.context = canvas.getContext("2d");
    this.theme = theme;
    this.cellPx = cellPx;
    this.context.setTransform(cellPx, 0, 0, cellPx, left, top);
    this.context.lineCap = this.context.lineJoin = "round";
  }

  /** One of two colours, by the theme. */
  tone(light, dark) {
    return this.theme.dark ? dark : light;
  }

  paint(style, trace) {
    const { context } = this;
    context.globalAlpha = style.alpha ?? 1;
    context.beginPath();
    trace(context);
    if (style.fill) {
      context.fillStyle = style.fill;
      context.fill();
    }
    if (style.stroke) {
      context.strokeStyle = style.stroke;
      context.lineWidth = Math.max(style.width ?? 0, 1 / this.cellPx);
      context.setLineDash(style.dash ?? []);
      context.stroke();
    }
    context.globalAlpha = 1;
  }

  /** A filled rectangle on whole pixels: sharp, and quick enough for thousands in a frame. */
  block(x, y, width, height, colour, alpha = 1) {
    const snap = (cells) => Math.round(cells * this.cellPx) / this.cellPx;
    const { context } = this;
    context.globalAlpha = alpha;
    context.fillStyle = colour;
    const side = (start, length) => Math.max(snap(start + length) - snap(start), 1 / this.cellPx);
    context.fillRect(snap(x), snap(y), side(x, width), side(y, height));
    context.globalAlpha = 1;
  }

  box(x, y, width, height, radius, style) {
    this.paint(style, (context) => context.roundRect(x, y, width, height, radius));
  }

  circle(x, y, radius, style) {
    this.paint(style, (context) => context.arc(x, y, radius, 0, 2 * Math.PI));
  }

  /** Joins [x, y] points. */
  line(points, style) {
    this.paint(style, (context) => points.forEach(([x, y]) => context.lineTo(x, y)));
  }

  polygon(points, style) {
    this.line([...points, points[0]], style);
  }

  /** Strokes an SVG path. */
  outline(path, { stroke, width }) {
    Object.assign(this.context, { strokeStyle: stroke, lineWidth: width });
    this.context.setLineDash([]);
    this.context.stroke(new Path2D(path));
  }

  cross(x, y, reach, style) {
    this.line([[x - reach, y - reach], [x + reach, y + reach]], style);
    this.line([[x - reach, y + reach], [x + reach, y - reach]], style);
  }

  /** Runs `draw` with the origin in the middle of a cell. */
  at(column, row, draw) {
    this.context.save();
    this.context.translate(column + 0.5, row + 0.5);
    draw();
    this.context.restore();
  }

  text(text, x, y, size, colour, { weight = 600, align = "center", font = this.theme.sans, room } = {}) {
    const { context, cellPx } = this;
    // Browsers set type badly at a size of a fraction of a pixel, even when it is then scaled up.
    context.save();
    context.scale(1 / cellPx, 1 / cellPx);
    context.font = `${weight} ${size * cellPx}px ${font}`;
    context.textAlign = align;
    context.fillStyle = colour;
    context.fillText(text, x * cellPx, (y + 0.36 * size) * cellPx, room && room * cellPx);
    context.restore();
  }

  /** A board's background, with lines between its cells. */
  squares(columns, rows, every = 1) {
    this.block(0, 0, columns, rows, this.theme.board);
    for (let column = 0; column < columns; column += every)
      this.block(column, 0, 0, rows, this.theme.boardLine);
    for (let row = 0; row < rows; row += every) this.block(0, row, columns, 0, this.theme.boardLine);
    this.block(columns, 0, 0, rows, this.theme.boardLine);
    this.block(0, rows, columns, 0, this.theme.boardLine);
  }
}

const centres = (cells) => cells.map(([column, row]) => [column + 0.5, row + 0.5]);

/** A small picture for a key: `draw` gets a pen on `columns` cells in a row. */
function sample(theme, draw, columns = 1) {
  const cellPx = 48;
  const canvas = element("canvas", { width: columns * cellPx, height: cellPx });
  draw(new Pen(canvas, theme, cellPx));
  return canvas;
}
