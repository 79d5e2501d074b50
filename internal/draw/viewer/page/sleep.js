import { frameAt } from "./timeline.js";

// The mode of a match that shows who sleeps, and what keeps the others awake. Playback
// says what a mode must have.
export class SleepMode {
  id = "sleep";
  statuses = ["awake", "asleep", "error", "dead"];

  constructor(match) {
    Object.assign(this, { match, summary: match.summary, name: `Sleep: ${match.saved} saved` });
    this.errors = match.errors.map((error) => ({ ...error, label: `player ${error.player} met ${error.by} (${error.cause})` }));
  }

  living() {
    return "awake";
  }

  // For a player who is awake, text and news are what the planner knew, and detail is
  // what happened.
  describe(row, { time, rows }) {
    const { sleep, alive, reason, opponent, threatIn, age } = row;
    if (sleep >= 0) {
      const { start, end, error } = this.match.sleeps[sleep];
      const { time: seenAt, by, cause } = this.match.errors[error] ?? {};
      if (seenAt <= time) return { status: "error", text: `asleep, and has met player ${by} (${cause})` };
      return { status: "asleep", text: `asleep for ${end - start} ms, with ${end - time} left` };
    }
    if (!alive) return { status: "dead", text: "dead" };
    const why = this.match.reasons[reason];
    const text = `awake: ${why.replace("{opponent}", opponent).replace("{time}", `${threatIn} ms`)}`;
    if (opponent < 0) return { status: "awake", text };
    const described = { status: "awake", text, detail: this.truth(row) };
    if (row.respawns) return described; // the server did not fear where they are, so no line leads there
    const died = rows.get(opponent)?.alive === 0;
    const stale = age ? `The server's news of player ${opponent} was ${age} ms old.` : "";
    const news = died ? `Player ${opponent} has died since, and may respawn.` : stale;
    return { ...described, news, link: { to: opponent, solid: row.metBy === opponent && !row.hiddenFor } };
  }

  truth({ opponent, metBy, hiddenFor, sight }) {
    const source = this.match.recorded ? "In truth" : "By the matrix";
    if (metBy < 0) return `${source}: hidden from every opponent for the next ${hiddenFor} ms.`;
    const how = `${sight === 2 ? "eye to eye with" : "partly in sight of"} player ${metBy}`;
    const when = hiddenFor ? `after ${hiddenFor} ms` : "now";
    return `${source}: ${metBy === opponent ? "" : `hidden from player ${opponent}, but `}${how} ${when}.`;
  }

  story(row) {
    return [`Player ${row.player} is ${row.text}.`, row.news, row.detail];
  }

  links(rows, followed) {
    const linked = [...rows.values()].filter(({ player, link }) => link && (followed < 0 || player === followed));
    return linked.map(({ player, link }) => ({ from: player, ...link }));
  }

  *spells() {
    for (const { player, start, end } of this.match.sleeps) {
      yield { player, first: frameAt(this.match, start), end: frameAt(this.match, end), status: "asleep" };
    }
  }
}
