import { byId, colours, foldedMenu, hasModifier, listenToSlider, showLegend } from "./dom.js";
import { FogMode } from "./fog.js";
import { warnOfHeight } from "./places.js";
import { drawDiscs, layOutDiscs, nearestDisc, playerField, readRow, statuses } from "./players.js";
import { Roster } from "./roster.js";
import { SleepMode } from "./sleep.js";
import { frameAt, Timeline } from "./timeline.js";

const clock = (ms) => `${Math.floor(ms / 60000)}:${((Math.floor(ms / 100) % 600) / 10).toFixed(1).padStart(4, "0")}`;

// How long an error stays on the map, in milliseconds.
const errorLingers = 1500;

// Plays a match whose every decision the command has already recorded. It calls onFrame
// with the followed player's row and the closed doors, onVisit with the rows of the players
// whom it wants in view, and onLetGo when the user stops following.
//
// A mode decides what the match shows: fog at some ping, or sleep. It has an id for the
// address, a name, a summary, its errors, the statuses for its legend, and these methods:
//
//   describe   a player's status, and the words for it
//   living     the status of a living player's lane, outside the spells
//   story      the sentences about the followed player
//   links      the lines to draw between players
//   spells     the stretches of the timeline to colour
export class Playback {
  constructor(model, { onFrame, onVisit, onLetGo }) {
    const { match } = model;
    // Picked is the enemy whom the user asks about. Error is the one that they are visiting.
    Object.assign(this, {
      model,
      match,
      onFrame,
      onVisit,
      onLetGo,
      playing: false,
      time: 0,
      followed: -1,
      picked: -1,
      error: undefined,
    });
    this.end = match.frames.at(-1).time;
    this.modes = [...match.fog.map((fog) => new FogMode(match, fog)), new SleepMode(match)];
    byId("match").hidden = byId("playback").hidden = false;

    const pick = (player) => this.pick(player);
    const toFrame = (number) => this.seek(match.frames[Math.min(number, match.frames.length - 1)].time);
    this.roster = new Roster(match.players, pick);
    this.timeline = new Timeline(match, { onFrame: toFrame, onError: (error) => this.visit(error), onPlayer: pick });

    byId("time").max = match.frames.length - 1;
    listenToSlider(byId("time"), toFrame);
    byId("mode").append(...this.modes.map(({ name }) => new Option(name)));
    byId("mode").onchange = ({ target }) => this.setMode(this.modes[target.selectedIndex]);
    byId("previous-error").onclick = () => this.visit(this.errorBeside(-1));
    byId("next-error").onclick = () => this.visit(this.errorBeside(1));
    byId("play").onclick = () => this.play(!this.playing);
    // Space works wherever the focus is, unless it types, ticks or unfolds there. Some
    // browsers press a button as the key comes up, so that is stopped too.
    document.onkeydown = document.onkeyup = (event) => {
      if (event.key !== " " || hasModifier(event) || event.target.matches("#place, [type=checkbox], summary")) return;
      event.preventDefault();
      if (event.type === "keydown" && !event.repeat) this.play(!this.playing);
    };
  }

  get frame() {
    return this.match.frames[this.number];
  }

  // Fog is about one player's view, so it starts by following somebody.
  start() {
    this.number = 0;
    this.setMode(this.modes[0]);
    if (this.mode.picksEnemies) this.follow(this.rows.keys().next().value);
  }

  setMode(mode) {
    Object.assign(this, { mode, error: undefined, lastError: undefined, picked: mode.picksEnemies ? this.picked : -1 });
    byId("mode").selectedIndex = this.modes.indexOf(mode);
    byId("summary").textContent = mode.summary;
    const entry = (error) => ({ label: `${clock(error.time)} ${error.label}`, choose: () => this.visit(error) });
    byId("errors").replaceChildren(foldedMenu("Errors", mode.errors.map(entry)));
    byId("previous-error").disabled = byId("next-error").disabled = !mode.errors.length;
    const { frames, players } = this.match;
    const shown = mode.statuses.concat(frames.some(({ rows }) => rows.length < players.length) ? "absent" : []);
    showLegend("statuses", { classes: shown.map((status) => ({ ...statuses[status], colour: statuses[status].fill })) });
    this.timeline.draw(mode, this.followed);
    this.show();
  }

  play(playing) {
    this.playing = playing;
    byId("play").textContent = playing ? "Pause" : "Play";
    cancelAnimationFrame(this.request);
    if (!playing) return this.show();
    if (this.time >= this.end) this.seek(0);
    let before;
    const advance = (now) => {
      this.request = requestAnimationFrame(advance);
      this.seek(this.time + (now - (before ?? now)) * byId("speed").value);
      before = now;
      if (this.time >= this.end) this.play(false);
    };
    this.request = requestAnimationFrame(advance);
  }

  // Returns the next error or the previous one, going round at the ends. Several errors
  // can share a frame, so within a frame it counts on from the last that was visited.
  errorBeside(way) {
    const { errors } = this.mode;
    const { time: now } = this.frame;
    if (this.lastError) return errors.at((errors.indexOf(this.lastError) + way) % errors.length);
    if (way > 0) return errors.find(({ time }) => time > now) ?? errors[0];
    return errors.findLast(({ time }) => time < now) ?? errors.at(-1);
  }

  visit(error) {
    this.play(false);
    this.seek(error.time);
    this.lastError = error;
    this.follow(error.player, error.by, error);
  }

  // Picking a player follows them, and picking them again lets go. While fog has a living
  // viewer, the first pick of anybody else only asks about them.
  pick(player) {
    const { followed, picked } = this;
    const hasViewer = this.mode.picksEnemies && this.rows.get(followed)?.alive;
    if (player === followed) hasViewer && picked >= 0 ? this.follow(followed) : this.onLetGo();
    else if (hasViewer && player !== picked) this.follow(followed, player);
    else this.follow(player);
  }

  follow(followed, picked = -1, error = undefined) {
    if (followed !== this.followed) this.timeline.draw(this.mode, followed);
    Object.assign(this, { followed, picked, error });
    this.show();
    if (followed >= 0 && picked < 0) this.roster.scrollTo(followed);
    if (followed >= 0) this.onVisit([followed, picked].map((player) => this.rows.get(player)).filter(Boolean));
  }

  stopFollowing() {
    if (this.followed >= 0) this.follow(-1);
  }

  seek(time) {
    this.time = Math.min(time, this.end);
    const number = frameAt(this.match, this.time);
    if (number === this.number) return;
    Object.assign(this, { number, error: undefined, lastError: undefined, picked: this.mode.picksEnemies ? this.picked : -1 });
    this.show();
  }

  show() {
    const { mode, number, followed } = this;
    const { time, closed, rows } = this.frame;
    Object.assign(byId("time"), { value: number, ariaValueText: clock(time) });
    byId("clock").value = `${clock(time)} / ${clock(this.end)}`;
    this.timeline.movePlayhead(number);
    this.rows = new Map(rows.map(readRow).map((row) => [row.player, row]));
    for (const row of this.rows.values()) Object.assign(row, mode.describe(row, { number, time, rows: this.rows }, followed));
    this.roster.show(this.rows, followed, this.picked);
    byId("story").textContent = this.story().filter(Boolean).join(" ");
    this.onFrame(this.rows.get(followed), closed);
  }

  story() {
    const { mode, error, followed } = this;
    const row = this.rows.get(followed);
    if (error) return [`Error ${mode.errors.indexOf(error) + 1} of ${mode.errors.length}.`, error.sentence];
    if (!row) return followed < 0 ? [] : [`Player ${followed} is not in the match now.`];
    return [...mode.story(row, this.rows.get(this.picked)), row.cell >= 0 && warnOfHeight(this.model, row.cell, row.z)];
  }

  // Handles a click on the map, and reports whether it was meant for a player. While
  // somebody is followed, a near miss does nothing, since picking a cell would drop them.
  click(point, byFinger) {
    const { player, outside } = nearestDisc(this.discs, point);
    const [reach, nearMiss] = byFinger ? [12, 34] : [4, 12];
    if (player === this.followed ? outside <= 0 && !byFinger : outside <= reach) this.pick(player);
    return outside <= (this.followed >= 0 ? nearMiss : reach);
  }

  draw(pen, camera, { low, high }) {
    const { rows, followed, picked, error } = this;
    const pointOf = ({ x, y }) => camera.project(x, y);
    const endsOf = (...players) =>
      players.every((player) => rows.has(player)) ? players.map((player) => pointOf(rows.get(player))) : [];
    for (const { from, to, solid, status } of this.mode.links(rows, followed)) {
      pen.path(endsOf(from, to), { stroke: statuses[status]?.fill, width: status ? 2.5 : 1.5, dash: solid ? [] : [7, 4] });
    }
    if (!error) pen.line(endsOf(followed, picked), { dash: [2, 3] });
    const { time: now } = this.frame;
    const isRecent = ({ time }) => time <= now && time >= now - errorLingers;
    for (const shown of error ? [error] : this.mode.errors.filter(isRecent)) this.drawError(pen, pointOf, shown);

    // The followed player and those whom the story names are never covered or faint.
    const { link, metBy } = rows.get(followed) ?? {};
    const named = new Set([followed, picked, link?.to, link && metBy].map((player) => rows.get(player)).filter(Boolean));
    const others = [...rows.values()].filter((row) => !named.has(row)).sort((a, b) => b.alive - a.alive);
    const leeway = 100; // for a jump
    const isCutOff = ({ z }) => z < low - leeway || z > high + leeway;
    const isFaint = (row) => !named.has(row) && (error || (isCutOff(row) && !this.mode.picksEnemies));
    this.discs = layOutDiscs([...named, ...others], camera);
    drawDiscs(pen, this.discs, rows.get(followed), isFaint);
  }

  // Draws the line of sight, and a dotted trail for each player since the decision.
  drawError(pen, pointOf, { decided, time, player, by }) {
    const frames = this.match.frames.slice(frameAt(this.match, decided), frameAt(this.match, time) + 1);
    const trail = (of) =>
      frames
        .flatMap(({ rows }) => rows.filter((row) => row[playerField] === of))
        .map(readRow)
        .map(pointOf);
    const trails = [trail(player), trail(by)].filter((points) => points.length);
    for (const points of trails) {
      pen.path(points, { width: 2, dash: [2, 3], open: true });
      pen.circle(points[0], 3, { fill: colours.ink });
    }
    const ends = trails.map((points) => points.at(-1));
    pen.line(ends, { stroke: colours.alert, width: 3 });
    if (ends.length) pen.cross(ends[0], 16, 4);
  }
}
