// The range of heights that the map shows. The user chooses one, and the page may cut it
// further for a while, to uncover a place that lies under another floor.

import { byId, element, hasModifier, listenToSlider } from "./dom.js";
import { clearAbove, least, storeyOf } from "./places.js";
import { SEES } from "./sight.js";

// Returns the range nearest to the given one in which some cells show. If one of them is
// above the floor that covers another, the higher one shows.
export function heightsShowing(model, { low, high }, cells) {
  const levels = cells.map((cell) => model.cells.z[cell]);
  const clear = cells.map((cell) => clearAbove(model, cell));
  return { low: Math.min(low, ...levels), high: Math.max(Math.min(high, ...clear), ...levels) };
}

// Returns the storey above the one that shows, or with -1 the one below. All heights together
// count as the storey above the top one. If the map is cut, it shows the kept cell's storey,
// or else the highest that is left.
export function storeyBeside(model, { low, high, pinned }, way) {
  const { storeys, cells } = model; // all heights, and then each storey from the top down
  const isCut = low > storeys[0].low || high < storeys[0].high;
  const showsKept = cells.z[pinned] >= low && cells.z[pinned] <= high;
  const shown = showsKept ? storeyOf(model, pinned) : storeys.slice(1).find((storey) => storey.low <= high);
  const now = isCut ? storeys.indexOf(shown) : 0;
  return storeys[now - way] ?? storeys[now];
}

// Connects the controls to choose, which takes a range.
export function buildHeights(model, state, choose) {
  const [all, ...storeys] = model.storeys;
  byId("storey").append(...model.storeys.map(({ name }) => new Option(name)));
  byId("storey").append(element("option", { disabled: true }, "The range below"));
  byId("storey").onchange = ({ target }) => choose(model.storeys[target.selectedIndex]);
  byId("cut").onclick = () => choose(all);
  const ranges = {
    low: (low) => ({ low, high: Math.max(low, state.high) }),
    high: (high) => ({ low: Math.min(state.low, high), high }),
  };
  for (const [end, range] of Object.entries(ranges)) {
    const slider = Object.assign(byId(end), { min: all.low, max: all.high });
    listenToSlider(slider, (z) => choose(range(z)));
    // A drag can stop at any height, but a key that moved one unit would be no use.
    slider.onkeydown = (event) => {
      const way = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
      if (!way || hasModifier(event)) return;
      event.preventDefault();
      const stops = storeys.map((storey) => storey[end]).filter((z) => (z - state[end]) * way > 0);
      const next = least(stops, (z) => z * way);
      if (next === undefined) return;
      const { low, high } = storeys.find((storey) => storey[end] === next);
      choose({ low: Math.min(state.low, low), high: Math.max(state.high, high), [end]: next });
    };
  }
}

export function showHeights(model, state) {
  for (const id of ["low", "high"]) byId(id).value = byId(`${id}-value`).value = state[id];
  const storey = model.storeys.findIndex(({ low, high }) => low === state.low && high === state.high);
  // A map with one storey lists the same heights twice.
  const chosen = model.storeys[byId("storey").selectedIndex];
  if (chosen?.low !== state.low || chosen.high !== state.high) {
    byId("storey").selectedIndex = storey < 0 ? model.storeys.length : storey;
  }
}

// Says over the map that it is cut, and how much of what sees the marked cell that leaves out.
export function showCut({ storeys: [all], cells: { z } }, { low, high }, marked, answers) {
  let [viewers, cutOff] = [0, 0];
  for (let cell = 0; cell < answers?.length; cell++) {
    if (answers[cell] !== SEES || cell === marked) continue;
    viewers++;
    if (z[cell] < low || z[cell] > high) cutOff++;
  }
  const range = low > all.low ? `Heights ${low} to ${high}` : `Heights up to ${high}`;
  const lost = `, without ${cutOff} of the ${viewers} cells that see it`;
  byId("cut").firstChild.textContent = `${range}${cutOff ? lost : ""}.`;
  byId("cut").hidden = low <= all.low && high >= all.high;
}
