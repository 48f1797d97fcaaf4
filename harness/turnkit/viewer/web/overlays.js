// The bots' overlays. A layer is one side's label, and the reader's choice to show it lasts from turn to turn.

const ITEM_LENGTHS = { heat: 3, path: 2, cells: 2 };
const LAYER_DASHES = [[], [2, 2], [0.1, 1.8]];
const MOST_NUMBERED_STEPS = 20;
// Heat gets stronger as well as changing hue, and keeps clear of the first two sides' colours.
const HEAT_RAMPS = [
  [[196, 160, 250], [104, 24, 170]],
  [[110, 214, 170], [0, 96, 70]],
];
const DARK_HEAT_RAMPS = [
  [[116, 70, 200], [232, 190, 255]],
  [[20, 130, 100], [170, 255, 215]],
];

class Overlays {
  constructor(film) {
    this.film = film;
    this.chosen = new Map();
    this.variants = new Map();
    this.hidden = false;
    film.watch(() => (this.layers = this.layersNow()));
  }

  /** Where several sides draw at once, only the first shows until the reader asks for more. */
  layersNow() {
    const layers = [];
    for (const { seat, overlays } of this.film.printedNow) {
      const { side, name } = this.film.seats[seat];
      for (const [kind, label, numbers] of overlays) {
        if (kind === "note") continue;
        const length = ITEM_LENGTHS[kind];
        const items = Array.from({ length: numbers.length / length }, (_, at) =>
          numbers.slice(at * length, (at + 1) * length),
        );
        const key = `${side} ${kind} ${label}`;
        const shown = !this.hidden && (this.chosen.get(key) ?? side === (layers[0]?.side ?? side));
        const values = kind === "heat" ? items.map((item) => item[2]) : [];
        const [low, high] = [smallest(values, 0), largest(values)];
        layers.push({
          key,
          side,
          name,
          kind,
          label,
          items,
          shown,
          low,
          high,
          variant: this.variant(kind, label),
        });
      }
    }
    return layers;
  }

  /** Counts the labels of one kind, so that each keeps a look of its own. */
  variant(kind, label) {
    if (!this.variants.has(kind)) this.variants.set(kind, new Map());
    const labels = this.variants.get(kind);
    if (!labels.has(label)) labels.set(label, labels.size);
    return labels.get(label);
  }

  toggleAll() {
    this.hidden = !this.hidden;
    this.film.refresh();
  }

  draw(pen, kinds) {
    for (const layer of this.layers) if (layer.shown && kinds.includes(layer.kind)) drawLayer(pen, layer);
  }

  /** Lines about one cell. */
  describe(column, row) {
    return this.layers.flatMap(({ shown, label, items }) => {
      const item = shown && items.find(([x, y]) => x === column && y === row);
      return item ? [item.length > 2 ? `${label}: ${item[2]}` : label] : [];
    });
  }

  /** A checkbox for each layer of this turn. */
  switches(theme) {
    const several = new Set(this.layers.map((layer) => layer.name)).size > 1;
    return [...groupBy(this.layers, (layer) => layer.key).values()].map(([layer]) => {
      const change = (event) => {
        this.hidden = false;
        this.chosen.set(layer.key, event.target.checked);
        this.film.refresh();
      };
      const range = layer.kind === "heat" && layer.items.length > 0 && `${layer.low} to ${layer.high}`;
      return element(
        "label",
        {},
        element("input", { type: "checkbox", checked: layer.shown, "data-layer": layer.key, change }),
        sample(theme, (pen) => drawLayerSample(pen, layer), 2),
        several ? `${layer.name}: ${layer.label}` : layer.label,
        range && element("span.muted", {}, range),
      );
    });
  }
}

function shadeCell(pen, variant, share, x, y, width) {
  const [cold, hot] = pen.tone(HEAT_RAMPS, DARK_HEAT_RAMPS)[variant % HEAT_RAMPS.length];
  const colour = cold.map((part, index) => Math.round(part + share * (hot[index] - part)));
  pen.block(x, y, width, 1, `rgb(${colour})`, 0.12 + 0.6 * share);
}

const leaps = (path) => path.slice(1).some(([x, y], index) => x !== path[index][0] && y !== path[index][1]);

function drawLayer(pen, { kind, side, items, variant, low, high }, least = 0) {
  const width = Math.max(0.09, 2 / pen.cellPx, least);
  const stroke = pen.theme.sides[side % SIDE_COLOURS];
  const dash = LAYER_DASHES[variant % LAYER_DASHES.length].map((length) => length * width);
  const halo = { stroke: pen.theme.card, width: 2 * width, alpha: 0.75 };
  if (kind === "heat") {
    for (const [column, row, value] of items)
      shadeCell(pen, variant, scale(low, high)(value), column, row, 1);
  } else if (kind === "cells") {
    const trace = (context) =>
      items.forEach(([column, row]) => context.roundRect(column + 0.07, row + 0.07, 0.86, 0.86, 0.14));
    pen.paint({ ...halo, width: 1.5 * width }, trace);
    pen.paint({ stroke, width: 0.75 * width, dash }, trace);
  } else if (leaps(items) && items.length <= MOST_NUMBERED_STEPS && pen.cellPx >= 16) {
    // A line that criss-crosses the board, such as a row of moves, can be followed only by its numbers.
    pen.line(centres(items), { stroke, width: width / 3, dash, alpha: 0.6 });
    centres(items).forEach(([x, y], index) => {
      pen.circle(x, y, 0.23, { fill: pen.theme.card, stroke, width: width / 2 });
      pen.text(index + 1, x, y, 0.27, pen.theme.ink);
    });
  } else if (items.length) {
    const points = centres(items);
    pen.line(points, halo);
    pen.line(points, { stroke, width, dash });
    pen.circle(...points.at(-1), 1.5 * width, { fill: stroke, stroke: pen.theme.card, width: width / 2 });
  }
}

function drawLayerSample(pen, layer) {
  if (layer.kind !== "heat") {
    drawLayer(
      pen,
      {
        ...layer,
        items:
          layer.kind === "path"
            ? [[-0.4, 0], [1.2, 0]]
            : [[0.5, 0]],
      },
      0.17,
    );
    return;
  }
  for (let step = 0; step < 8; step++) shadeCell(pen, layer.variant, step / 7, step / 4, 0, 1 / 4);
}
