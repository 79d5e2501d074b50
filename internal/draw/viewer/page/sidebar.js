import { byId, element } from "./dom.js";
import { doorName } from "./landmarks.js";

// Shows the matrix's facts, and connects the controls that need no module of their own.
export function buildSidebar(model, state, { change, compareWithFurthest }) {
  document.title = `${model.name} · sightgrid`;
  byId("name").textContent = model.name;
  byId("caption").textContent = model.caption;
  byId("lines").textContent = model.walls
    ? "Black is wall at eye height, and dark grey is wall far above or below the marked cell. Thin lines are glass, the limit of reach, or a wall that stands over a lower floor."
    : "Black lines are walls, glass or the limit of reach.";
  byId("materials").hidden = !model.seeThrough.length;
  byId("materials").append(...model.seeThrough.map((name) => element("p", {}, name)));
  byId("show").onchange = () => change({});
  byId("compare").onclick = () => change({ comparing: !state.comparing, target: -1 });
  byId("furthest").onclick = compareWithFurthest;

  byId("doors").hidden = !model.doors.length;
  model.doors.forEach((of, door) => {
    const box = element("input", { type: "checkbox", id: `door-${door}`, autocomplete: "off" });
    box.onchange = () => {
      const closed = new Set(state.closed);
      box.checked ? closed.add(door) : closed.delete(door);
      change({ closed });
    };
    byId("doors").append(element("label", {}, box, ` ${doorName(of)}`));
  });

  for (const [text, button] of [byId("position").children, byId("explain").children]) {
    button.onclick = () => {
      text.select();
      document.execCommand("copy"); // navigator.clipboard is missing over plain HTTP
      button.focus();
    };
  }
}

export function showDoors(model, closed) {
  for (const door of model.doors.keys()) byId(`door-${door}`).checked = closed.has(door);
  for (const note of document.querySelectorAll(".doors-open")) note.hidden = !closed.size;
}
