// Draws the players of a match, each as a disc with their number.

import { colours } from "./dom.js";
import { distance, least } from "./places.js";

const radius = 10;

// The fields of a row, as match.go numbers them.
const rowFields = "player x y z yaw cell alive sleep reason opponent respawns threatIn age metBy hiddenFor sight".split(" ");
export const [playerField, aliveField] = ["player", "alive"].map((field) => rowFields.indexOf(field));
export const readRow = (values) => Object.fromEntries(rowFields.map((field, i) => [field, values[i]]));

// How each status looks: on the map, on a player's button, in a lane and in the legend.
export const statuses = {
  awake: { label: "awake", fill: "#fff", text: colours.ink },
  asleep: { label: "asleep", fill: colours.asleep, text: "#fff" },
  error: { label: "asleep and in sight: an error", fill: colours.alert, text: "#fff" },
  unjudged: { label: "no living viewer", fill: colours.unjudged, text: colours.ink },
  teammate: { label: "teammate", fill: colours.teammate, text: colours.ink },
  viewer: { label: "viewer", fill: colours.ink, text: "#fff" },
  inSight: { label: "in sight", fill: colours.inSight, text: "#fff" },
  sentUnseen: { label: "sent though unseen", fill: colours.sentUnseen, text: colours.ink },
  withheld: { label: "withheld", fill: "#fff", text: "#606672", dashed: true },
  late: { label: "late: an error", fill: colours.alert, text: "#fff" },
  dead: { label: "dead", fill: "#8a909c", text: "#fff" },
  absent: { label: "not in the match", fill: "#dfe2e9", text: "#606672", dashed: true },
};

// Where a disc may move to, nearest first: twelve points on each of three rings.
const stepsAside = [12, 23, 34].flatMap((away) =>
  Array.from({ length: 12 }, (_, i) => [away * Math.cos((i * Math.PI) / 6), away * Math.sin((i * Math.PI) / 6)]),
);

// Returns a disc for each row: where the player is on the screen, and the spot where the
// disc goes. One that would overlap an earlier disc moves aside, if there is room near by.
export function layOutDiscs(rows, camera) {
  const discs = [];
  const isFree = (spot) => discs.every((disc) => (disc.spot[0] - spot[0]) ** 2 + (disc.spot[1] - spot[1]) ** 2 > 4 * radius ** 2);
  for (const row of rows) {
    const at = camera.project(row.x, row.y);
    const aside = ([right, down]) => [at[0] + right, at[1] + down];
    const step = isFree(at) ? undefined : stepsAside.find((step) => isFree(aside(step)));
    discs.push({ row, at, spot: step ? aside(step) : at });
  }
  return discs;
}

// Returns the player whose disc is nearest to a point, and how many pixels outside it the point is.
export function nearestDisc(discs, point) {
  const disc = least(discs, ({ spot }) => distance(spot, point));
  return { player: disc?.row.player, outside: disc ? distance(disc.spot, point) - radius : Number.POSITIVE_INFINITY };
}

// Returns 1 for a player who is on a higher floor than another, -1 for a lower, or else 0.
export const floorsApart = (row, other) => (Math.abs(row.z - other.z) > 128 ? Math.sign(row.z - other.z) : 0);

// Draws the first disc on top. Followed is a row, if anybody is. Seen from above, a player
// on another floor would seem to stand on theirs, so that player's disc has an arrow.
export function drawDiscs(pen, discs, followed, isFaint) {
  for (const { row, at, spot } of discs.toReversed()) {
    const { fill, text, dashed } = statuses[row.status];
    const yaw = (row.yaw * Math.PI) / 180;
    pen.context.globalAlpha = isFaint(row) ? 0.45 : 1;
    if (spot !== at) {
      pen.path([at, spot], { width: 1 });
      pen.circle(at, 1.5, { fill: colours.ink });
    }
    if (row === followed) pen.circle(spot, radius + 4, { fill: "#fff", width: 2 });
    pen.path([spot, [spot[0] + 18 * Math.cos(yaw), spot[1] - 18 * Math.sin(yaw)]], { width: 3 });
    pen.circle(spot, radius, { fill, width: 2, dash: dashed ? [3, 3] : [] });
    pen.text(spot, row.player, text);
    const way = followed ? floorsApart(row, followed) : 0;
    if (way) pen.polygon([spot[0] + 10, spot[1] - 9 * way], 3, 6 * way, { fill: colours.ink, stroke: "#fff", width: 1 });
  }
  pen.context.globalAlpha = 1;
}
