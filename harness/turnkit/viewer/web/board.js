// Puts a game's `scene` on a canvas, with its coordinates, switches, legend and pointer tip.

const RULER_PX = 20;
const LEAST_BOARD_PX = 300;
// The height of everything above and below the board, so that the scrubber stays in the window.
const SURROUNDINGS_PX = 218;
const PICTURE_PX = 1500;

class Board {
  constructor(film, overlays) {
    this.film = film;
    this.overlays = overlays;
    this.canvas = byId("board");
    [this.columns, this.rows] = scene.size?.(film) ?? [film.columns, film.rows];
    this.rulerPx = scene.describe ? RULER_PX : 0;
    this.options = { view: scene.views?.[0].id };
    for (const { id, on } of scene.switches ?? []) this.options[id] = on;
    this.addSwitches();
    this.restyle();
    addEventListener("themechange", () => this.restyle());
    addEventListener("resize", () => this.draw());
    this.canvas.addEventListener("pointermove", (event) => this.pointAt(event));
    this.canvas.addEventListener("pointerdown", (event) => this.pointAt(event));
    this.canvas.addEventListener(
      "pointerleave",
      (event) => event.pointerType === "mouse" && this.pointAt(null),
    );
    film.watch(() => this.draw());
  }

  addSwitches() {
    const boxes = (scene.switches ?? []).map(({ id, label, on }) => {
      const change = (event) => this.set(id, event.target.checked);
      return element("label", {}, element("input", { type: "checkbox", checked: on, change }), label);
    });
    this.viewButtons = (scene.views ?? []).map(({ id, label }) =>
      element("button", { "data-view": id, click: () => this.set("view", id) }, label),
    );
    fill(byId("switches"), boxes, scene.views && element("div.views", {}, this.viewButtons));
    byId("view-key").hidden = !scene.views;
  }

  set(option, value) {
    this.options[option] = value;
    this.film.refresh();
  }

  nextView() {
    const views = (scene.views ?? []).map((view) => view.id);
    this.set("view", views[(views.indexOf(this.options.view) + 1) % views.length]);
  }

  restyle() {
    this.theme = readTheme();
    const entries = Object.entries(scene.legend ?? {});
    fill(
      byId("legend"),
      entries.map(([label, draw]) => element("span.key", {}, sample(this.theme, draw), label)),
    );
    this.film.refresh();
  }

  draw() {
    const { canvas, film, rulerPx } = this;
    const ratio = devicePixelRatio;
    const roomAcross = byId("frame").clientWidth - rulerPx - 2;
    const roomDown = Math.max(innerHeight - SURROUNDINGS_PX, LEAST_BOARD_PX) - rulerPx;
    const fitPx = ratio * Math.max(Math.min(roomAcross / this.columns, roomDown / this.rows), 0.1);
    // Whole pixels make even cells, where rounding down wastes little.
    this.cellPx = fitPx >= 6 ? Math.floor(fitPx) : fitPx;
    this.render(canvas, this.cellPx, Math.round(rulerPx * ratio), 0);
    canvas.style.width = `${canvas.width / ratio}px`;
    canvas.style.height = `${canvas.height / ratio}px`;
    canvas.setAttribute("aria-label", scene.text?.(film) ?? `The board: ${film.caption()}`);
    for (const button of this.viewButtons)
      button.setAttribute("aria-pressed", button.dataset.view === this.options.view);
    this.showTip();
  }

  render(canvas, cellPx, rulerPx, footPx, rightPx = 1) {
    const { columns, rows, film, options, overlays } = this;
    const [width, height] = [
      Math.ceil(columns * cellPx) + rulerPx + rightPx,
      Math.ceil(rows * cellPx) + rulerPx + footPx + 1,
    ];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    new Pen(canvas, this.theme, 1).block(0, 0, width, height, this.theme.card);
    const pen = new Pen(canvas, this.theme, cellPx, rulerPx, rulerPx);
    if (scene.describe) this.drawRulers(pen, rulerPx / cellPx);
    const drawOverlays = (...kinds) => {
      if (!scene.describe) return;
      pen.context.save();
      pen.paint({}, (context) => context.rect(0, 0, columns, rows));
      pen.context.clip();
      overlays.draw(pen, kinds);
      pen.context.restore();
    };
    scene.drawGround(pen, film, options);
    drawOverlays("heat");
    drawOverlays("cells", "path");
    scene.drawPieces?.(pen, film, options);
    return pen;
  }

  drawRulers(pen, ruler) {
    const every = [1, 2, 5, 10, 20].find((step) => step >= ruler * 1.1) ?? 50;
    const label = (number, x, y) => pen.text(number, x, y, ruler / 2, this.theme.muted, { weight: 400 });
    for (let column = 0; column < this.columns; column += every) label(column, column + 0.5, -ruler / 2);
    for (let row = 0; row < this.rows; row += every) label(row, -ruler / 2, row + 0.5);
  }

  pointAt(event) {
    this.pointer = event && [event.offsetX, event.offsetY];
    this.showTip();
  }

  showTip() {
    const tip = byId("tip");
    const toCell = (offset) => Math.floor(((offset - this.rulerPx) * devicePixelRatio) / this.cellPx);
    const [column, row] = this.pointer?.map(toCell) ?? [-1, -1];
    tip.hidden = !scene.describe || column < 0 || row < 0 || column >= this.columns || row >= this.rows;
    if (tip.hidden) return;
    const lines = [
      scene.describe(this.film, column, row, this.options),
      ...this.overlays.describe(column, row),
    ];
    fill(
      tip,
      lines.map((line) => element("div", {}, line)),
    );
    const [x, y] = this.pointer;
    const leftwards = x > this.canvas.clientWidth / 2;
    tip.style.left = `${this.canvas.offsetLeft + x + (leftwards ? -tip.offsetWidth - 12 : 14)}px`;
    tip.style.top = `${y + 14}px`;
  }

  /** Downloads the position as it is shown, larger and with a caption. */
  savePicture() {
    const { film, columns, rows, theme } = this;
    const canvas = element("canvas");
    const cellPx = Math.ceil(PICTURE_PX / Math.max(columns, rows));
    const linePx = 44;
    const sides = film.sides;
    const pen = this.render(canvas, cellPx, linePx, (sides.length + 2) * linePx, linePx);
    const line = linePx / cellPx;
    const write = (text, x, y, weight) =>
      pen.text(visible(text), x, y, 0.6 * line, theme.ink, { weight, align: "left", room: columns - x });
    const view = scene.views?.find(({ id }) => id === this.options.view).label;
    write([film.title, film.caption(), view].filter(Boolean).join(" · "), 0, rows + line, 600);
    sides.forEach(({ side, seats, bots, name }, index) => {
      const y = rows + (index + 2) * line;
      const progress = `${film.measure.toLowerCase()} ${sideProgress(seats, film.frame)}`;
      pen.box(0, y - line / 4, line / 2, line / 2, line / 8, { fill: theme.sides[side % SIDE_COLOURS] });
      write([name, bots, progress].filter(Boolean).join(" · "), 0.8 * line, y, 400);
    });
    const name = `${film.game}-${film.caption().toLowerCase().replaceAll(" ", "-")}.png`;
    Object.assign(element("a", { download: name }), { href: canvas.toDataURL("image/png") }).click();
  }
}
