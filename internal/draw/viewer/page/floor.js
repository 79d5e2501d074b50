import { byId, colours, freshContext, pixelRatio } from "./dom.js";

// A pixel as a canvas stores it, from "#rrggbb" mixed with a share of white.
export function pixel(hex, white = 0) {
  const channel = (at) => Number.parseInt(hex.slice(at, at + 2), 16) * (1 - white) + 255 * white;
  return new Uint32Array(Uint8Array.of(channel(1), channel(3), channel(5), 255).buffer)[0];
}

const clamp = (value, most) => Math.min(Math.max(value, 0), most);

// Draws the cells. Moving the camera works out which cell owns each pixel, so
// that following the mouse takes only one look-up a pixel.
//
// An owner is 0 for nothing, or 1 more than a cell. The owners after those are ghosts:
// the columns of the map whose cells are all outside the heights shown.
export class Floor {
  constructor(model, camera) {
    Object.assign(this, { model, camera });
    const { z } = model.cells;
    this.upwards = Int32Array.from(z.keys()).sort((a, b) => z[a] - z[b] || a - b);
    const { x, y } = model.cells;
    const numbers = new Map();
    this.columns = []; // one cell of each
    this.columnOf = Int32Array.from(z.keys(), (cell) => {
      const key = x[cell] + y[cell] * 2 ** 20;
      if (!numbers.has(key)) numbers.set(key, this.columns.push(cell) - 1);
      return numbers.get(key);
    });
    this.firstGhost = 1 + z.length;
    // Each owner has two pixels here: its own, and that of its stripes.
    this.palette = new Uint32Array(2 * (this.firstGhost + this.columns.length)).fill(pixel(colours.backdrop));
    this.coveredBy = new Int32Array(z.length);
  }

  // Returns the cell that shows at a point, or -1.
  cellAt([x, y]) {
    const [column, row] = [Math.floor(x * this.ratio), Math.floor(y * this.ratio)];
    const { width, height } = this.image;
    if (column < 0 || row < 0 || column >= width || row >= height) return -1;
    const owner = this.owners[row * width + column];
    return owner < this.firstGhost ? owner - 1 : -1;
  }

  // Like cellAt, for a point that may be just off the screen.
  cellAtEdge([x, y]) {
    const { width, height } = this.image;
    return this.cellAt([clamp(x, (width - 1) / this.ratio), clamp(y, (height - 1) / this.ratio)]);
  }

  middle(cell) {
    const { x, y, shape } = this.model.cells;
    const { middle } = this.model.shapes[shape[cell]];
    return this.camera.project(x[cell] + middle[0], y[cell] + middle[1]);
  }

  corners(cell) {
    const { x, y, shape } = this.model.cells;
    return this.model.shapes[shape[cell]].corners.map((at) => this.camera.project(x[cell] + at[0], y[cell] + at[1]));
  }

  arrange(low, high) {
    this.ratio = pixelRatio();
    this.context = freshContext(byId("cells"));
    const { width, height } = this.context.canvas;
    if (this.image?.width !== width || this.image.height !== height) {
      this.image = new ImageData(width, height);
      this.owners = new Int32Array(width * height);
      this.spans = [new Float32Array(height), new Float32Array(height)];
    }
    this.owners.fill(0);
    const { z } = this.model.cells;
    const inRange = (cell) => z[cell] >= low && z[cell] <= high;
    for (const [column, cell] of this.columns.entries()) if (!inRange(cell)) this.claim(cell, this.firstGhost + column);
    this.shown = this.upwards.filter((cell) => inRange(cell) && this.claim(cell, cell + 1));
    for (const cell of this.shown) {
      const owner = this.cellAtEdge(this.middle(cell));
      this.coveredBy[cell] = z[owner] > z[cell] ? owner : -1;
    }
  }

  // Gives an owner the pixels whose centres are in a cell. False if it is off the screen.
  claim(cell, owner) {
    const { camera, ratio, owners, model } = this;
    const { width, height } = this.image;
    const scale = camera.scale * ratio;
    const x = camera.left * ratio + model.cells.x[cell] * scale - 0.5;
    const y = camera.top * ratio - model.cells.y[cell] * scale - 0.5;
    const reach = model.pitch * scale;
    if (x < -reach || y < -reach || x > width + reach || y > height + reach) return false;

    const { corners } = model.shapes[model.cells.shape[cell]];
    let [top, bottom] = [height, 0];
    for (let i = 0; i < corners.length; i++) {
      const from = corners[i];
      const to = corners[(i + 1) % corners.length];
      const fromY = y - from[1] * scale;
      const toY = y - to[1] * scale;
      const first = Math.max(Math.ceil(Math.min(fromY, toY)), 0);
      const end = Math.min(Math.ceil(Math.max(fromY, toY)), height);
      const side = this.spans[toY > fromY ? 0 : 1];
      const slope = (to[0] - from[0]) / (from[1] - to[1]);
      for (let row = first; row < end; row++) side[row] = x + from[0] * scale + (row - fromY) * slope;
      top = Math.min(top, first);
      bottom = Math.max(bottom, end);
    }
    const [lefts, rights] = this.spans;
    for (let row = top; row < bottom; row++) {
      const end = row * width + Math.min(Math.ceil(rights[row]), width);
      for (let at = row * width + Math.max(Math.ceil(lefts[row]), 0); at < end; at++) owners[at] = owner;
    }
    return true;
  }

  // Gives each cell that shows the pixel of its cell, and each ghost a pale grey. Either gets
  // stripes if stripeOf returns a pixel for it. That is given the column, and the cell or -1.
  paint(ofCell, stripeOf = () => undefined) {
    const { palette, owners } = this;
    const give = (owner, own, stripe) => {
      palette[2 * owner] = own;
      palette[2 * owner + 1] = stripe ?? own;
    };
    const ghost = pixel(colours.ghost);
    for (const cell of this.shown) give(cell + 1, ofCell(cell), stripeOf(this.columnOf[cell], cell));
    for (const column of this.columns.keys()) give(this.firstGhost + column, ghost, stripeOf(column, -1));
    const { width, height, data } = this.image;
    const pixels = new Uint32Array(data.buffer);
    for (let y = 0, i = 0; y < height; y++) {
      for (let x = 0; x < width; x++, i++) pixels[i] = palette[2 * owners[i] + (((x + y) >> 2) & 1)]; // 4 pixels wide
    }
    this.context.putImageData(this.image, 0, 0);
  }
}
