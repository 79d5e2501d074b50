import { byId, colours } from "./dom.js";
import { distance, least } from "./places.js";

// By kind of landmark, as package plan numbers them. Each has a box that shows it. It is
// picked within its radius of its foot, or of the other spots that it has.
const symbols = [
  { box: "items", radius: 5, draw: (pen, at) => pen.box(at, 3, 3, { fill: "#fff", width: 1 }) },
  { box: "pads", radius: 7, draw: (pen, at) => pen.polygon(at, 3, 8, { fill: "#fff" }) },
  { box: "teleporters", radius: 8, draw: (pen, at, { letters }) => drawDiamond(pen, at, letters, colours.ink, "#fff") },
  { box: "teleporters", radius: 8, draw: (pen, at, { letters }) => drawDiamond(pen, at, letters, "#fff", colours.ink) },
  { box: "spawns", radius: 7, draw: (pen, at, _, fill) => pen.circle(at, 5, { fill }) },
  { box: "flags", radius: 9, draw: (pen, at, _, fill) => pen.polygon(at, 6, 9, { fill }) },
  {
    box: "flags",
    radius: 9,
    spots: [
      [0, -10],
      [2, -18],
      [10, -16],
    ],
    draw: (pen, at, _, fill) => drawFlag(pen, at, fill),
  },
];

function drawDiamond(pen, at, letters, fill, text) {
  pen.polygon(at, 4, 7 + 3 * letters.length, { fill });
  pen.text(at, letters, text);
}

function drawFlag(pen, [x, y], fill) {
  const from = (right, down) => [x + right, y + down];
  pen.path([from(0, 0), from(0, -22)], { stroke: "#fff", width: 5 });
  pen.path([from(0, -22), from(17, -16), from(0, -10)], { fill });
  pen.path([from(0, 0), from(0, -22)], { width: 2 });
  pen.circle([x, y], 3, { fill });
}

const shownLandmarks = (model, { low, high }) =>
  model.landmarks
    .filter(({ kind, at }) => byId(symbols[kind].box).checked && at[2] >= low && at[2] <= high)
    .sort((a, b) => a.kind - b.kind);

// A fingertip is wider than any symbol, so a tap may miss one by this many pixels. On a small
// screen that can be a long way on the map, so it must not also miss by more than this many units.
const fingerReach = { pixels: 16, units: 128 };

// Returns the landmark whose symbol is nearest to a point, if the point is on it.
export function landmarkAt(floor, state, point, byFinger) {
  const { model, camera } = floor;
  const tapped = model.cells.eye[floor.cellAt(point)];
  const away = ({ kind, at, cell }) => {
    if (cell < 0) return Number.POSITIVE_INFINITY;
    const { radius, spots = [] } = symbols[kind];
    const [x, y] = camera.project(...at);
    const pixels = Math.min(...[[0, 0], ...spots].map(([right, down]) => distance(point, [x + right, y + down])));
    const mayMiss = byFinger && (!tapped || distance(tapped, model.cells.eye[cell]) <= fingerReach.units);
    return pixels <= (mayMiss ? fingerReach.pixels : radius) ? pixels : Number.POSITIVE_INFINITY;
  };
  return least(shownLandmarks(model, state).reverse(), away); // of two in one spot, the one on top
}

export const doorName = ({ name, models }) => `door ${models.join(", ")}${name && ` (${name})`}`;
export const doorNames = (doors) => doors.map(doorName).join(" and ");

export function drawLandmarks(pen, floor, state) {
  const { camera, model } = floor;
  const labels = [];
  model.doors.forEach(({ min, max, z, models }, door) => {
    if (z < state.low || z > state.high) return;
    const closed = state.closed.has(door);
    const at = camera.project((min[0] + max[0]) / 2, (min[1] + max[1]) / 2);
    const [across, down] = [0, 1].map((axis) => Math.max(((max[axis] - min[axis]) * camera.scale) / 2, 2));
    pen.box(at, across, down, { stroke: "#fff", width: 4 });
    pen.box(at, across, down, { stroke: colours.door, width: 2, fill: closed ? colours.door : undefined });
    labels.push({ x: at[0], y: at[1] - down - 9, text: `door ${models[0] ?? ""}` });
  });
  for (const landmark of shownLandmarks(model, state)) {
    const { kind, at, to, team = "" } = landmark;
    const point = camera.project(...at);
    pen.context.globalAlpha = model.cells.z[floor.cellAt(point)] > at[2] + 100 ? 0.4 : 1; // under a floor
    pen.path([point, camera.project(...to)], { stroke: "#181a2070", width: 1, dash: [2, 3] });
    symbols[kind].draw(pen, point, landmark, model.teams[team]);
  }
  pen.context.globalAlpha = 1;
  // A label that would run into an earlier one waits until the map is zoomed in.
  const written = [];
  for (const { x, y, text } of labels) {
    if (written.some((at) => Math.abs(at[0] - x) < 50 && Math.abs(at[1] - y) < 13)) continue;
    pen.label([x, y], text, colours.door);
    written.push([x, y]);
  }
}

export function drawScale(pen, camera) {
  const units = 2 ** Math.ceil(Math.log2(70 / camera.scale));
  const y = camera.frame.clientHeight - 14;
  const [left, right] = [16, 16 + units * camera.scale];
  pen.path([left, right].map((x) => [x, y]));
  for (const x of [left, right]) pen.path([-4, 4].map((tick) => [x, y + tick]));
  pen.label([(left + right) / 2, y - 9], `${units} units`);
}
