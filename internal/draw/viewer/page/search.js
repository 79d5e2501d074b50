// The "Go to" section: the entities by team, and a box that takes a name or a position.

import { byId, foldedMenu } from "./dom.js";
import { doorName } from "./landmarks.js";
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

// Returns the place at a point. An entity keeps the cell that the reports give it.
function findPoint(model, point) {
  const entity = model.landmarks.find((mark) => mark.class && mark.cell >= 0 && distance(mark.origin, point) < 1);
  if (entity) return { cell: entity.cell, note: `${labelOf(entity)}.` };
  const { cell, away } = cellNear(model, point);
  const note = away ? `No cell is there. The nearest is ${inUnits(away)} away.` : warnOfHeight(model, cell, point[2]);
  return { cell, note };
}

// What people call each kind of landmark, as package plan numbers them.
const kindNames = ["item", "jump pad", "teleporter", "exit", "spawn point", "objective", "flag"];

// Returns all that has a name: the landmarks and the doors. Nobody can stand in many
// teleporters, so a place with no cell of its own takes the nearest.
function namedPlaces(model) {
  const landmarks = model.landmarks.map((mark) => ({
    names: [mark.class, mark.title, `${mark.team ?? ""} ${kindNames[mark.kind]}`.trim()],
    find() {
      const label = mark.class ? labelOf(mark) : mark.title;
      if (mark.cell >= 0) return { cell: mark.cell, note: `${label}.` };
      return { cell: cellNear(model, mark.at).cell, note: `${label}: no player can stand there, so this is the nearest cell.` };
    },
  }));
  const doors = model.doors.map((door) => {
    const middle = [0, 1].map((axis) => (door.min[axis] + door.max[axis]) / 2);
    return {
      names: [doorName(door), door.name, ...door.models.map((number) => `door ${number}`)],
      find: () => ({ cell: cellNear(model, [...middle, door.z]).cell, note: `${doorName(door)}.` }),
    };
  });
  return [...landmarks, ...doors].map(({ names, find }) => ({
    names: names.filter(Boolean).map((name) => name.toLowerCase()),
    find,
  }));
}

// Reports whether a name has every word of a text, so that "red flag" finds team_CTF_redflag.
// A number or a single letter must stand alone, or "door 1" would find door 19.
function hasWords(name, text) {
  const has = (word) => (/^(\d+|.)$/.test(word) ? name.split(/[\W_]+/).includes(word) : name.includes(word));
  return text
    .split(/[\s*]+/)
    .filter(Boolean)
    .every(has);
}

// Returns one of the places that a text may mean: its cell, or -1, and a note for the user.
// If the text may mean several, each turn gives the next.
export function findPlace(model, typed, turn = 0) {
  const text = typed.replaceAll("−", "-").trim().toLowerCase();
  const help = "Give a name such as railgun, a cell's number, or three numbers such as 128, -64, 24.";
  if (!text) return { cell: -1, note: help };
  const point = text.startsWith("door ") ? undefined : parsePoint(text); // a door can have three numbers too
  const cell = Number(text.match(/(?:\bcell\s*|^(?=\d+$))(\d+)/)?.[1]);
  // A cell's number may come from another compile, so a position beside it has the last word.
  if (cell < model.cells.z.length && (!point || distance(originOf(model, cell), point) < 1)) return { cell, note: "" };
  if (point) return findPoint(model, point);
  if (cell >= 0) return { cell: -1, note: `The cells are numbered from 0 to ${model.cells.z.length - 1}.` };

  const places = namedPlaces(model);
  const exact = places.filter(({ names }) => names.includes(text));
  const meant = exact.length ? exact : places.filter(({ names }) => names.some((name) => hasWords(name, text)));
  if (!meant.length) return { cell: -1, note: `Nothing here has that name. ${help}` };
  const found = meant[turn % meant.length].find();
  if (meant.length > 1) found.note += ` That is ${(turn % meant.length) + 1} of ${meant.length}: Go again for the next.`;
  return found;
}

// Shows the box's reply. On a phone, the box can be the last thing on the screen.
export function showReply(reply) {
  byId("found").textContent = reply?.note ?? "";
  if (reply?.note) byId("found").scrollIntoView({ block: "nearest" });
}

// Builds the section, and returns a function that brings its exposures up to date with the doors.
export function buildSearch(sight, state, { change, goTo }) {
  const { model } = sight;
  const entities = model.landmarks.filter((mark) => mark.class);
  entities.sort((a, b) => b.kind - a.kind || a.class.localeCompare(b.class));
  const groupOf = ({ team, kind }) => (team ? `Team ${team}` : kind === 0 ? "Items" : "Spawn points and flags of no team");
  const labels = new Map(entities.map((mark) => [mark, new Text(`${labelOf(mark)}: no player can stand there`)]));
  const entry = (mark) => ({
    label: labels.get(mark),
    choose: mark.cell < 0 ? undefined : (event) => goTo(mark.cell, event.shiftKey),
  });
  const lists = [...new Set(entities.map(groupOf))]
    .sort()
    .reverse()
    .map((name) => foldedMenu(name, entities.filter((mark) => groupOf(mark) === name).map(entry)));
  const showExposures = () => {
    const counts = sight.exposure(state.closed);
    for (const [mark, label] of labels) {
      if (mark.cell >= 0)
        label.data = `${labelOf(mark)}: ${((100 * counts[mark.cell]) / Math.max(counts.length - 1, 1)).toFixed(1)}%`;
    }
  };
  for (const list of lists) list.firstChild.addEventListener("click", showExposures);
  byId("places").append(...lists);

  // Asking again for the same text goes on to the next place that it may mean.
  let last = {};
  const go = (event) => {
    const text = byId("place").value;
    last = { text, turn: text === last.text ? last.turn + 1 : 0 };
    const reply = findPlace(model, text, last.turn);
    if (reply.cell >= 0) goTo(reply.cell, event.shiftKey);
    change({ reply });
  };
  byId("go").onclick = go;
  byId("place").oninput = () => change({ reply: undefined });
  byId("place").addEventListener("keydown", (event) => event.key === "Enter" && go(event));

  // Counting takes a while on a large map, and a match can move its doors many times a second.
  return () => lists.some((list) => list.open) && showExposures();
}
