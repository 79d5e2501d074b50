// Finds cells by their place on the map, whichever heights are showing.

// Reports whether a cell's shape, seen from above, holds a point.
function holds({ cells, shapes, pitch }, cell, x, y) {
  const [right, up] = [x - cells.x[cell], y - cells.y[cell]];
  if (Math.abs(right) > pitch || Math.abs(up) > pitch) return false;
  const { corners } = shapes[cells.shape[cell]];
  return corners.every((from, i) => {
    const to = corners[(i + 1) % corners.length];
    return (to[0] - from[0]) * (up - from[1]) >= (to[1] - from[1]) * (right - from[0]) - 0.01;
  });
}

const cellsOver = (model, x, y) => [...model.cells.z.keys()].filter((cell) => holds(model, cell, x, y));

// Returns the item with the least score, or undefined if none has a finite one.
export function least(items, score) {
  let [best, lowest] = [undefined, Number.POSITIVE_INFINITY];
  for (const item of items) {
    const own = score(item);
    if (own < lowest) [best, lowest] = [item, own];
  }
  return best;
}

// Returns the distance between two points, on the screen or on the map.
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], (a[2] ?? 0) - (b[2] ?? 0));

const thousands = new Intl.NumberFormat("en");
export const inUnits = (length) => `${thousands.format(Math.round(length))} units`;

export const inWords = (point) => point.map(Math.round).join(", ");

// Returns the origin of the standing player whose eye is a cell's.
export function originOf({ cells, eyeHeight }, cell) {
  const [x, y, z] = cells.eye[cell];
  return [x, y, z - eyeHeight];
}

// Returns a warning if a cell's eye is too far above or below an origin to speak for a
// player there, as in the middle of a lift's shaft. Otherwise it returns "".
export function warnOfHeight(model, cell, z) {
  const above = z - originOf(model, cell)[2];
  if (Math.abs(above) <= 128) return "";
  return `The colours show the view from ${inUnits(Math.abs(above))} ${above > 0 ? "lower" : "higher"}.`;
}

// Returns the cell of a player at a point or, if there is none, the nearest. Its
// height may be that of an origin or an eye, since the floor under both is the same.
export function cellNear(model, [x, y, z]) {
  const { low, eye } = model.cells;
  const away = (cell) => distance(originOf(model, cell), [x, y, z]);
  const cell = least(eye.keys(), away);
  if (away(cell) < 1) return { cell, away: 0 }; // the cell's own origin, as the page rounds it
  const under = cellsOver(model, x, y).filter((cell) => low[cell] <= z + 1);
  if (under.length) return { cell: least(under, (cell) => z - low[cell]), away: 0 };
  return { cell, away: away(cell) };
}

export const storeyOf = ({ storeys, cells }, cell) => storeys.findLast(({ high }) => high >= cells.z[cell]);

// Returns the greatest height that the map can show before another floor covers a cell.
export function clearAbove(model, cell) {
  const { x, y, z, shape } = model.cells;
  const { middle } = model.shapes[shape[cell]];
  const covers = cellsOver(model, x[cell] + middle[0], y[cell] + middle[1]).filter((other) => z[other] > z[cell]);
  return Math.min(...covers.map((other) => z[other] - 1));
}
