import { byId, colours, freshContext } from "./dom.js";

// Draws the sides of the cells that show, and the map's real walls if the page has them.
export function drawWalls(floor, state) {
  const context = freshContext(byId("walls"));
  drawBorders(context, floor);
  if (floor.model.walls) drawSections(context, floor, state);
}

function drawBorders(context, floor) {
  const { model, camera } = floor;
  const size = model.pitch * camera.scale;
  const paths = [new Path2D(), new Path2D(), new Path2D()]; // open, ledge, wall
  const least = size > 12 ? 0 : 1; // small cells are better without lines between
  for (const cell of floor.shown) {
    const { borders } = model.shapes[model.cells.shape[cell]];
    if (floor.coveredBy[cell] >= 0 || !borders.some((border) => border >= least)) continue;
    const corners = floor.corners(cell);
    borders.forEach((border, i) => {
      // A neighbour draws the other half of the open sides.
      if (border < least || (border === 0 && i >= borders.length / 2)) return;
      paths[border].moveTo(...corners[i]);
      paths[border].lineTo(...corners[(i + 1) % corners.length]);
    });
  }
  const width = Math.min(Math.max(size / 7, 1), 3);
  const wall = model.walls ? ["#606672", 1] : [colours.ink, width];
  [["#ffffff50", 1], ["#ffffff", width], wall].forEach(([strokeStyle, lineWidth], border) => {
    Object.assign(context, { strokeStyle, lineWidth, lineCap: "square" }).stroke(paths[border]);
  });
}

// Where a cell shows, only the walls at its own height are drawn. Those of a higher floor
// would make an open cell look solid. Walls far above or below the kept cell are paler, since
// its lines pass over or under them. All are filled as one shape, which leaves no seams.
function drawSections(context, floor, { low, high, pinned }) {
  const { model, camera } = floor;
  const { left, top, scale } = camera;
  const { clientWidth, clientHeight } = camera.frame;
  const reach = model.pitch * scale;
  const [level, other] = [new Path2D(), new Path2D()];
  const inRange = (z) => z >= low && z <= high;
  const isLevel = (z) => inRange(z) && (pinned < 0 || Math.abs(z - model.cells.z[pinned]) <= 128);
  for (const { heights, corners } of model.walls) {
    if (!heights.some(inRange)) continue;
    let [x, y] = [left, top]; // of its middle
    for (let i = 0; i < corners.length; i += 2) {
      x += (2 * corners[i] * scale) / corners.length;
      y -= (2 * corners[i + 1] * scale) / corners.length;
    }
    if (x < -reach || y < -reach || x > clientWidth + reach || y > clientHeight + reach) continue;
    const shown = floor.cellAtEdge([x, y]);
    if (shown >= 0 && !heights.includes(model.cells.z[shown])) continue;
    const path = heights.some(isLevel) ? level : other;
    path.moveTo(left + corners[0] * scale, top - corners[1] * scale);
    for (let i = 2; i < corners.length; i += 2) path.lineTo(left + corners[i] * scale, top - corners[i + 1] * scale);
  }
  Object.assign(context, { fillStyle: colours.otherWall }).fill(other);
  Object.assign(context, { fillStyle: colours.wall }).fill(level);
}
