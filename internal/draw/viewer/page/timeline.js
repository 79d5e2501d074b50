import { byId, colours } from "./dom.js";
import { Pen } from "./pen.js";
import { distance, least } from "./places.js";
import { aliveField, playerField, statuses } from "./players.js";

// Returns the last of some items whose value is at most a limit, or -1. Their values must rise.
export function lastAtOrBefore(count, value, limit) {
  let [first, last] = [-1, count - 1];
  while (first < last) {
    const middle = Math.ceil((first + last) / 2);
    if (value(middle) <= limit) first = middle;
    else last = middle - 1;
  }
  return first;
}

// Returns the number of the last frame at or before a time.
export const frameAt = ({ frames }, time) =>
  Math.max(
    lastAtOrBefore(frames.length, (i) => frames[i].time, time),
    0,
  );

// Returns the stretches of frames through which a player stays alive, or stays dead.
function livesOf({ frames }) {
  const [lives, latest] = [[], new Map()];
  for (const [frame, { rows }] of frames.entries()) {
    for (const row of rows) {
      const [player, alive] = [row[playerField], row[aliveField]];
      const life = latest.get(player);
      if (life?.end === frame && life.alive === alive) life.end++;
      else latest.set(player, lives[lives.push({ player, alive, first: frame, end: frame + 1 }) - 1]);
    }
  }
  return lives;
}

// The pixels at the left that hold the lanes' numbers.
const gutter = 24;

// Draws a lane for each player, with the spells and errors of a mode. Like the slider over
// it, it gives each frame the same width.
export class Timeline {
  constructor(match, { onFrame, onError, onPlayer }) {
    const canvas = byId("timeline");
    Object.assign(this, { canvas, match, lives: livesOf(match), last: Math.max(match.frames.length - 1, 1) });
    this.lanes = new Map(match.players.map((player, lane) => [player, lane]));
    canvas.style.setProperty("--lanes", match.players.length);
    canvas.onclick = ({ offsetX, offsetY, pointerType }) => {
      const away = ({ time, player }) => distance(this.pointOf(time, player), [offsetX, offsetY]);
      const error = least(this.mode.errors, away);
      if (error && away(error) <= (pointerType === "touch" ? 16 : 7)) onError(error);
      else if (offsetX < gutter) onPlayer(match.players[Math.floor(offsetY / this.lane)] ?? match.players.at(-1));
      else onFrame(Math.round(((offsetX - gutter) / (canvas.clientWidth - gutter)) * this.last));
    };
    new ResizeObserver(() => this.mode && this.draw(this.mode, this.followed)).observe(canvas);
  }

  get lane() {
    return this.canvas.clientHeight / this.match.players.length;
  }

  pointOf(time, player) {
    const share = frameAt(this.match, time) / this.last;
    return [gutter + share * (this.canvas.clientWidth - gutter), (this.lanes.get(player) + 0.5) * this.lane];
  }

  movePlayhead(frame) {
    byId("playhead").style.left = `calc(${gutter}px + (100% - ${gutter}px) * ${frame / this.last})`;
  }

  draw(mode, followed) {
    Object.assign(this, { mode, followed });
    const pen = new Pen(this.canvas);
    const { lane } = this;
    const frameWidth = (this.canvas.clientWidth - gutter) / this.last;
    const bar = (player, first, end, fillStyle) => {
      const box = [gutter + first * frameWidth, (this.lanes.get(player) + 0.1) * lane, (end - first) * frameWidth, 0.8 * lane];
      Object.assign(pen.context, { fillStyle }).fillRect(...box);
    };
    // A white lane needs lines round it to show.
    Object.assign(pen.context, { fillStyle: "#b9bfcb" }).fillRect(gutter, 0, this.canvas.clientWidth, this.canvas.clientHeight);
    for (const player of this.match.players) bar(player, 0, this.last, statuses.absent.fill);
    for (const { player, first, end, alive } of this.lives)
      bar(player, first, end, statuses[alive ? mode.living(player, followed) : "dead"].fill);
    for (const { player, first, end, status } of mode.spells(followed)) bar(player, first, end, statuses[status].fill);

    // Where the lanes are too thin for every number, the followed player's comes first.
    const numbered = [];
    pen.context.font = `bold ${lane < 10 ? 9 : 10}px sans-serif`;
    for (const player of followed >= 0 ? [followed, ...this.match.players] : this.match.players) {
      const y = Math.min(Math.max(this.pointOf(0, player)[1], 4), this.canvas.clientHeight - 4);
      if (numbered.some((other) => Math.abs(other - y) < 8)) continue;
      numbered.push(y);
      if (player === followed) pen.box([gutter / 2 - 1, y], 9, 4, { fill: colours.ink });
      pen.text([gutter / 2 - 1, y + 0.5], player, player === followed ? "#fff" : colours.ink);
    }
    for (const { player, time } of mode.errors) pen.cross(this.pointOf(time, player), 4, 2);
  }
}
