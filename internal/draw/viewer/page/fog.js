import { distance, inUnits } from "./places.js";
import { floorsApart, statuses } from "./players.js";
import { lastAtOrBefore } from "./timeline.js";

// The states of an enemy, as simulate.FogState numbers them. After them, fog.go adds one for a teammate.
const enemyStates = ["inSight", "sentUnseen", "withheld", "late"];
const fogStates = [...enemyStates, "teammate"];
const wordsFor = (status) => (status === "late" ? status : statuses[status].label); // its label also explains it

// The mode of a match that shows what fog of war sends to the followed player, at one
// ping. Playback says what a mode must have.
export class FogMode {
  picksEnemies = true;

  constructor(match, { ping, hindsight, withheld, summary, changes, late, hasTeams }) {
    Object.assign(this, { match, summary, changes, histories: new Map() });
    this.id = `fog-${ping}${hindsight ? "-hindsight" : ""}`;
    this.name = `Fog, ping ${ping} ms${hindsight ? ", hindsight" : ""}: ${withheld} withheld`;
    this.statuses = ["viewer", ...(hasTeams ? fogStates : enemyStates), "unjudged", "dead"];
    this.errors = late.map((error) => ({ ...error, label: `player ${error.player} got ${error.by} late` }));
  }

  // Returns the frames at which fog's answer for a pair changed, and the answer from each
  // on. It unpacks them from the list of changes in fog.go.
  history(viewer, other) {
    const changes = this.changes[viewer]?.[other] ?? [];
    if (!this.histories.has(changes)) {
      const history = { frames: [], answers: [] };
      for (let i = 0; i < changes.length; i += 2) {
        history.frames.push((history.frames.at(-1) ?? 0) + changes[i]);
        history.answers.push(this.match.fogAnswers[changes[i + 1]]);
      }
      if (!changes.length) return history;
      this.histories.set(changes, history);
    }
    return this.histories.get(changes);
  }

  // Returns fog's state and reason for a pair. Where fog was not asked, there is none.
  answer(viewer, other, frame) {
    const { frames, answers } = this.history(viewer, other);
    return answers[lastAtOrBefore(frames.length, (i) => frames[i], frame)];
  }

  living(player, followed) {
    return player === followed ? "viewer" : "unjudged";
  }

  // Says how many of a viewer's enemies are in each state.
  count(viewer, { number, rows }) {
    const counts = fogStates.map(() => 0);
    for (const other of rows.keys()) {
      const answer = this.answer(viewer, other, number);
      if (answer) counts[answer.state]++;
    }
    const parts = enemyStates.map((status, state) => `${counts[state]} ${wordsFor(status)}`);
    return `Enemies: ${parts.slice(0, counts[3] ? 4 : 3).join(", ")}.`;
  }

  describe(row, frame, followed) {
    if (!row.alive) return { status: "dead", text: "dead" };
    if (followed < 0) return { status: "unjudged", text: "alive", detail: this.count(row.player, frame) };
    if (followed === row.player) return { status: "viewer", text: "the viewer", detail: this.count(followed, frame) };
    const viewer = frame.rows.get(followed);
    const answer = this.answer(followed, row.player, frame.number);
    if (!answer) return { status: "unjudged", text: "alive", detail: "Fog is replayed only for living viewers." };
    const status = fogStates[answer.state];
    if (status === "teammate") return { status, text: "a teammate", detail: answer.reason };
    const away = inUnits(distance([viewer.x, viewer.y, viewer.z], [row.x, row.y, row.z]));
    const level = [", below", "", ", above"][floorsApart(row, viewer) + 1];
    return { status, text: `${wordsFor(status)}, ${away} away${level}`, detail: answer.reason };
  }

  story(row, picked) {
    if (!row.alive) return [`Player ${row.player} is dead. Fog is replayed only for living viewers.`];
    if (picked)
      return [
        `For player ${row.player}, player ${picked.player} is ${picked.text}.`,
        picked.detail,
        "Pick again to follow them.",
      ];
    return [`Player ${row.player}'s ${row.detail.toLowerCase()}`, "Pick one, by disc or number, for the reason."];
  }

  links(rows, followed) {
    const sent = [...rows.values()].filter(({ status }) => status === "inSight" || status === "sentUnseen");
    return sent.map(({ player, status }) => ({ from: followed, to: player, solid: status === "inSight", status }));
  }

  *spells(followed) {
    for (const player of this.match.players) {
      const { frames, answers } = this.history(followed, player);
      let first = frames[0]; // a change of reason alone starts no new spell, which would leave a seam
      for (const [i, answer] of answers.entries()) {
        if (answer && answer.state === answers[i + 1]?.state) continue;
        if (answer) yield { player, first, end: frames[i + 1], status: fogStates[answer.state] };
        first = frames[i + 1];
      }
    }
  }
}
