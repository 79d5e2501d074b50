// Keeps what the page shows in its address, after the #, so that a reload keeps it and a
// review can link to it. docs/viewer.md lists the keys.

import { originOf } from "./places.js";
import { findPlace } from "./search.js";

// Returns some numbers with commas between, or undefined if a text is anything else.
function numbersOf(text, count) {
  const numbers = text.split(",").map((word) => (word.trim() ? Number(word) : Number.NaN));
  return numbers.length === count && numbers.every(Number.isFinite) ? numbers : undefined;
}

export class Address {
  constructor(model, state, camera, playback, actions) {
    Object.assign(this, { model, state, camera, playback, actions, text: "" });
    this.findings = { breach: model.findings.breaches, line: model.findings.lines };
    addEventListener("hashchange", ({ newURL }) => this.read(newURL));
  }

  // A place is written as a position, since another compile numbers its cells differently.
  describe() {
    const { model, state, camera, playback } = this;
    const { pinned, target, finding, low, high, chosen } = state;
    const keys = {};
    const position = (cell) => originOf(model, cell).map(Math.round);
    if (playback) Object.assign(keys, { show: playback.mode.id, time: playback.frame.time / 1000 });
    if (playback?.followed >= 0) keys.player = playback.followed;
    else if (pinned >= 0 && !finding) keys.at = position(pinned);
    if (playback?.picked >= 0 && playback.mode.picksEnemies) keys.enemy = playback.picked;
    for (const [key, list] of Object.entries(this.findings)) if (list.includes(finding)) keys[key] = list.indexOf(finding) + 1;
    if (target >= 0) keys.to = position(target);
    if (state.closed.size || playback?.frame.closed.length)
      keys.closed = [...state.closed].map((door) => model.doors[door].models[0]);
    const shows = (range) => range.low === low && range.high === high;
    if (shows(chosen) && !shows(model.firstHeights)) keys.heights = [low, high];
    if (camera.moved) keys.view = camera.view.map(Math.round);
    return Object.entries(keys)
      .map((entry) => entry.join("="))
      .join("&");
  }

  // Browsers limit how often an address may change, and keep each one in their history. So
  // it is written once the page has held still, or now and then while a match plays.
  write() {
    const [text, playing] = [this.describe(), Boolean(this.playback?.playing)];
    if (text === this.text && playing === this.playing) return;
    const waits = playing && this.timer;
    Object.assign(this, { text, playing });
    if (waits) return;
    clearTimeout(this.timer);
    const replace = () => {
      this.timer = undefined;
      history.replaceState(null, "", this.text ? `#${this.text}` : location.href.split("#")[0]);
    };
    this.timer = setTimeout(replace, playing ? 2000 : 350);
  }

  // Shows what the address asks for. It may be of another page, so what cannot be shown is named.
  read(address) {
    const { model, camera, playback, actions } = this;
    const keys = new URLSearchParams(new URL(address).hash.slice(1));
    if (keys.size) {
      playback?.play(false);
      actions.chooseHeights(model.firstHeights);
      actions.change({ closed: new Set(playback?.frame.closed) });
      if (keys.has("show") || !playback) actions.letGo();
      camera.fit();
    }
    const notes = [];
    const readers = this.readers(notes);
    for (const [key, read] of Object.entries(readers)) {
      if (keys.has(key) && !read(keys.get(key))) notes.push(`This page has nothing for ${key}=${keys.get(key)} in its address.`);
    }
    actions.change({ reply: { note: notes.join(" ") } });
  }

  // Returns a function for each key, in the order in which they must run. Each reports
  // whether it could show its value, and may add to the notes for the user.
  readers(notes) {
    const { model, state, camera, playback, actions } = this;
    const reader = (parse, show) => (text) => {
      const value = parse(text);
      if (value !== undefined) show(value);
      return value !== undefined;
    };
    const parsePlayer = (text) => model.match?.players.find((player) => String(player) === text);
    const parsePlace = (text) => {
      const { cell, note } = findPlace(model, text);
      if (cell < 0) return undefined;
      notes.push(note);
      return cell;
    };
    const parseDoors = (text) => {
      const doors = (text ? text.split(",") : []).map((number) =>
        model.doors.findIndex(({ models }) => models.includes(Number(number))),
      );
      return doors.includes(-1) ? undefined : new Set(doors);
    };
    const parseTime = (text) => {
      const time = Math.round(1000 * numbersOf(text, 1)?.[0]);
      return time >= 0 && time <= playback?.end ? time : undefined;
    };
    const parseHeights = (text) => {
      const [low, high] = numbersOf(text, 2) ?? [];
      return low <= high ? { low, high } : undefined;
    };
    const parseView = (text) => {
      const view = numbersOf(text, 3);
      return view?.[2] > 0 ? view : undefined;
    };
    const showView = (view) => {
      camera.view = view;
      actions.change({ wanted: [] });
    };
    return {
      show: reader(
        (id) => playback?.modes.find((mode) => mode.id === id),
        (mode) => playback.setMode(mode),
      ),
      time: reader(parseTime, (time) => playback.seek(time)),
      at: reader(parsePlace, (cell) => actions.goTo(cell, false)),
      breach: reader((number) => this.findings.breach[Number(number) - 1], actions.goToFinding),
      line: reader((number) => this.findings.line[Number(number) - 1], actions.goToFinding),
      player: reader(parsePlayer, (player) => playback.follow(player)),
      enemy: reader(
        (text) => (playback?.followed >= 0 ? parsePlayer(text) : undefined),
        (enemy) => playback.follow(playback.followed, enemy),
      ),
      to: reader(
        (text) => (state.pinned >= 0 ? parsePlace(text) : undefined),
        (cell) => actions.goTo(cell, true),
      ),
      closed: reader(parseDoors, (closed) => actions.change({ closed })),
      heights: reader(parseHeights, actions.chooseHeights),
      view: reader(parseView, showView),
    };
  }
}
