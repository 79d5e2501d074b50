import { hasModifier } from "./dom.js";
import { storeyBeside } from "./heights.js";
import { least } from "./places.js";

const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// Returns the next cell on the screen in a direction or, from no cell, the middle one.
function nextCell(floor, from, [right, down]) {
  const { clientWidth, clientHeight } = floor.camera.frame;
  const [x, y] = from < 0 ? [clientWidth / 2, clientHeight / 2] : floor.middle(from);
  const score = (cell) => {
    if (floor.coveredBy[cell] >= 0) return Number.POSITIVE_INFINITY;
    const at = floor.middle(cell);
    const along = (at[0] - x) * right + (at[1] - y) * down;
    const across = Math.abs((at[0] - x) * down - (at[1] - y) * right);
    if (from < 0) return Math.hypot(along, across);
    return along > 0.01 ? along + 2 * across : Number.POSITIVE_INFINITY;
  };
  return least(floor.shown, score) ?? from;
}

// Handles the keys of the map while it has the focus, and leaves all others to the browser.
export function listenToKeys(floor, state, { change, chooseHeights, pick, compareWithFurthest }) {
  const { camera, model } = floor;
  const move = (way, { shiftKey }) => {
    if (shiftKey) return camera.pan(-80 * way[0], -80 * way[1]);
    const hovered = nextCell(floor, state.hovered >= 0 ? state.hovered : state.pinned, way);
    change({ hovered });
    if (hovered >= 0) camera.include([model.cells.eye[hovered]]);
  };
  const climb = (way) => {
    chooseHeights(storeyBeside(model, state, way));
    change({ hovered: -1 });
  };
  const choose = ({ shiftKey }) => state.hovered >= 0 && pick(state.hovered, shiftKey);
  const actions = {
    Enter: choose,
    f: compareWithFurthest,
    F: compareWithFurthest,
    "+": () => camera.zoom(1.5),
    "=": () => camera.zoom(1.5),
    "-": () => camera.zoom(1 / 1.5),
    0: () => camera.fit(),
    PageUp: () => climb(1),
    PageDown: () => climb(-1),
  };
  if (!model.match) actions[" "] = choose; // in a match, it plays or pauses
  for (const [key, way] of Object.entries(arrows)) actions[key] = (event) => move(way, event);
  camera.frame.addEventListener("keydown", (event) => {
    if (!Object.hasOwn(actions, event.key) || hasModifier(event)) return;
    event.preventDefault();
    actions[event.key](event);
  });
}
