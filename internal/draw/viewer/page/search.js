// The "Go to" section: the entities by team, and a box that takes a name or a position.

import { byId, foldedMenu } from "./dom.js";
import { cellNear, distance, inUnits, inWords, originOf, warnOfHeight } from "./places.js";

const labelOf = (mark) => `${mark.class} at ${inWords(mark.origin)}`;

// Reads "X,Y,Z", a line that viewpos prints or setviewpos takes, or a sentence in which
// the page or a report says that something is "at X, Y, Z".
function parsePoint(text) {
  const numbersIn = (words) => (words.match(/(?<![\w.-])-?\d+(\.\d+)?(?!\w|\.\d)/g) ?? []).map(Number);
  const [, after] = text.split(/\bat\b/);
  const numbers = numbersIn(after ?? text);
  return numbers.length >= 3 && (after || numbers.length <= 5) ? numbers.slice(0, 3) : undefined;
}

// Returns the places at a point. An entity keeps the cell that the reports give it.
function findPoint(model, point) {
  const entity = model.landmarks.find((mark) => mark.class && mark.cell >= 0 && distance(mark.origin, point) < 1);
  if (entity) return [{ cell: entity.cell, note: `${labelOf(entity)}.` }];
  const { cell, away } = cellNear(model, point);
  const note = away ? `No cell is there. The nearest is ${inUnits(away)} away.` : warnOfHeight(model, cell, point[2]);
  return [{ cell, note }];
}

// Returns the entities whose class or name has every word of a text, so that "red flag"
// finds team_CTF_redflag. If some have just that class or name, it returns only those.
function findName(model, text) {
  const namesOf = (mark) => [mark.class, mark.title].filter(Boolean).map((name) => name.toLowerCase());
  const words = text.split(/[\s*]+/).filter(Boolean);
  const exact = model.landmarks.filter((mark) => namesOf(mark).includes(text));
  const partial = model.landmarks.filter((mark) => namesOf(mark).some((name) => words.every((word) => name.includes(word))));
  return (exact.length ? exact : partial).map((mark) => ({
    cell: mark.cell,
    note: `${mark.class ? labelOf(mark) : mark.title}${mark.cell < 0 ? ": no player can stand there" : ""}.`,
  }));
}

// Returns the places that a text may mean, each a cell, or -1, and a note for the user.
function findPlaces(model, typed) {
  const text = typed.replaceAll("−", "-").trim().toLowerCase();
  const point = parsePoint(text);
  const cell = Number(text.match(/(?:\bcell\s*|^(?=\d+$))(\d+)/)?.[1]);
  // A cell's number may come from another compile, so a position beside it has the last word.
  if (cell < model.cells.z.length && (!point || distance(originOf(model, cell), point) < 1)) return [{ cell, note: "" }];
  if (point) return findPoint(model, point);
  if (cell >= 0) return [{ cell: -1, note: `The cells are numbered from 0 to ${model.cells.z.length - 1}.` }];
  const named = text ? findName(model, text) : [];
  const help = "Give a name such as railgun, a cell's number, or three numbers such as 128, -64, 24.";
  return named.length ? named : [{ cell: -1, note: text ? `Nothing here has that name. ${help}` : help }];
}

export function buildSearch(model, goTo) {
  const entities = model.landmarks.filter((mark) => mark.class);
  entities.sort((a, b) => b.kind - a.kind || a.class.localeCompare(b.class));
  const groupOf = ({ team, kind }) => (team ? `Team ${team}` : kind === 0 ? "Items" : "Spawn points and flags of no team");
  const entry = (mark) => {
    if (mark.cell < 0) return { label: `${labelOf(mark)}: no player can stand there` };
    const exposure = (100 * model.cells.exposure[mark.cell]) / Math.max(model.cells.z.length - 1, 1);
    return { label: `${labelOf(mark)}: ${exposure.toFixed(1)}%`, choose: (event) => goTo(mark.cell, event.shiftKey) };
  };
  for (const name of [...new Set(entities.map(groupOf))].sort().reverse()) {
    byId("places").append(foldedMenu(name, entities.filter((mark) => groupOf(mark) === name).map(entry)));
  }

  // Asking again for the same text goes on to the next place that it may mean.
  let last = {};
  const go = (event) => {
    const text = byId("place").value;
    const places = findPlaces(model, text);
    last = { text, turn: text === last.text ? (last.turn + 1) % places.length : 0 };
    const { cell, note } = places[last.turn];
    byId("found").textContent =
      places.length > 1 ? `${note} That is ${last.turn + 1} of ${places.length}: Go again for the next.` : note;
    if (cell >= 0) goTo(cell, event.shiftKey);
  };
  byId("go").onclick = go;
  byId("place").addEventListener("keydown", (event) => event.key === "Enter" && go(event));
}
