import { byId } from "./dom.js";
import { doorNames } from "./landmarks.js";
import { distance, inUnits, inWords, originOf } from "./places.js";
import { HIDDEN, MAY_SEE, SEES } from "./sight.js";

function showCommand(id, command) {
  byId(id).hidden = !command;
  byId(id).firstElementChild.value = command;
}

// Returns the cell that is furthest from the given one among those that see it, or -1.
export function furthestViewer({ cells: { eye } }, cell, answers) {
  let [furthest, longest] = [-1, 0];
  for (let other = 0; other < answers.length; other++) {
    const length = answers[other] === SEES ? distance(eye[cell], eye[other]) : 0;
    if (length > longest) [furthest, longest] = [other, length];
  }
  return furthest;
}

// Describes the cell whose sight is lit.
export function showCell(model, cell, answers, furthest) {
  if (cell < 0) {
    const follow = model.match ? " Pick a player to follow them." : "";
    byId("cell").textContent = `Point at a cell, or tap it, to light what it sees. Click to keep it.${follow}`;
    byId("stand").textContent = "Pick a cell or a pair, for a command that checks it.";
    showCommand("position", "");
    return;
  }
  const { x, y, eye } = model.cells;
  const counts = [0, 0, -1]; // by answer, less the cell itself
  let [towardsX, towardsY] = [0, 0];
  for (let other = 0; other < answers.length; other++) {
    counts[answers[other]]++;
    if (answers[other] !== SEES) continue;
    towardsX += x[other] - x[cell];
    towardsY += y[other] - y[cell];
  }
  const share = (answer) => `${((100 * counts[answer]) / Math.max(answers.length - 1, 1)).toFixed(1)}%`;
  const here = new Set(model.landmarks.filter((mark) => mark.cell === cell && mark.class).map((mark) => mark.class));
  byId("cell").textContent =
    `Cell ${cell}, at ${inWords(originOf(model, cell))}, sees ${share(SEES)} of the map` +
    (counts[MAY_SEE] ? `, and may see ${share(MAY_SEE)} more.` : ".") +
    (furthest >= 0 ? ` Its furthest viewer is ${inUnits(distance(eye[cell], eye[furthest]))} away.` : "") +
    (here.size ? ` Here: ${[...here].join(", ")}.` : "");

  const stand = model.stands?.[cell];
  const yaw = Math.round((Math.atan2(towardsY, towardsX) * 180) / Math.PI); // towards most of what it sees
  showCommand("position", stand ? `setviewpos ${stand.join(" ")} ${yaw}` : "");
  const whyNot = model.stands
    ? "A player has no room to stand here, so there is no setviewpos."
    : "A setviewpos needs the map, to find room to stand: give view --against MAP.";
  byId("stand").textContent = stand ? "" : whyNot;
}

// Returns the answer for a pair in a word, and why it is so. If the line between their
// eyes shows the reason, it also returns what tracing that line will print.
function judge(sight, { pinned, target, closed }, answer) {
  const { doors, proven, hasAir } = sight.model;
  const names = (numbers) => doorNames(numbers.map((door) => doors[door]));
  const open = sight.row(pinned, [])[target];
  const blocked = "0, and what is in the way";
  if (answer === SEES) return ["Sees.", "The line between their eyes is clear.", "1"];
  if (answer === MAY_SEE) {
    const server = "Players elsewhere in the two cells might see each other, so a server takes it that they do.";
    if (open !== SEES) return ["May see.", `The line between their eyes is blocked. ${server}`, blocked];
    const across = [...closed].filter((door) => sight.crosses(door, pinned, target));
    const sure = across.filter((door) => doors[door].exact);
    if (sure.length) return ["May see.", `Closed ${names(sure)} blocks the line between their eyes. ${server}`, blocked];
    const why = `The line between their eyes passes within the bounds of closed ${names(across)}. ${server}`;
    return ["May see.", why, "0 if the door stops it"];
  }
  if (open === HIDDEN) {
    const proof = `It is proven that no player in one cell sees one in the other${hasAir ? ", unless one of them jumps" : ""}.`;
    return ["Hidden.", proven ? proof : "No line that was tried is clear.", blocked];
  }
  const hiding = [...closed].filter((door) => sight.row(pinned, [door])[target] === HIDDEN);
  const verdict = `Hidden by closed ${names(hiding)}.`;
  if (open === SEES) return [verdict, "With doors open they see each other.", "0, and the door that is in the way"];
  // The line between their eyes would name a wall, and not the door.
  const why =
    "With doors open, something else blocks the line between their eyes, but players elsewhere in the two cells might see each other.";
  return [verdict, why];
}

// Describes the pair of the kept cell and the one that it is compared with, and gives the
// command that traces the line which is drawn: the pair's, or else the finding's.
export function showPair(sight, state, answers) {
  const { model } = sight;
  const { pinned, target, closed, comparing, finding } = state;
  const showLine = (ends, prints, doors) => {
    byId("prints").textContent = prints ? `This traces that line through the map. It prints ${prints}.` : "";
    const flag = doors.length ? ` --closed ${doors.map((door) => model.doors[door].models[0])}` : "";
    showCommand("explain", prints ? `echo ${ends} | ${model.los}${flag}` : "");
  };
  Object.assign(byId("compare"), { disabled: pinned < 0, ariaPressed: comparing });
  if (pinned < 0 || target < 0) {
    Object.assign(byId("verdict"), { textContent: "", className: "" });
    byId("pair").textContent = comparing ? "Now pick the other cell." : "";
    showLine(finding?.line, finding?.line && (closed.size ? "1, with every door open" : "1"), []);
    return;
  }
  const [verdict, why, prints] = judge(sight, state, answers[target]);
  const ends = [model.cells.eye[pinned], model.cells.eye[target]];
  Object.assign(byId("verdict"), { textContent: verdict, className: ["hidden", "may-see", "sees"][answers[target]] });
  byId("pair").textContent =
    `Cell ${target} is ${inUnits(distance(...ends))} away, at ${inWords(originOf(model, target))}. ${why}`;
  showLine(ends, prints, [...closed]);
}
