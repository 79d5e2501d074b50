import { byId, element, menu } from "./dom.js";
import { statuses } from "./players.js";

// Shows every player twice: as a chip in the colour of their status, for a glance, and as
// a line that gives the reason.
export class Roster {
  constructor(players, onPick) {
    this.players = players;
    this.chips = menu(players.map((player) => ({ label: player, choose: () => onPick(player) })));
    this.lines = menu(players.map((player) => ({ label: "", choose: () => onPick(player) })));
    for (const line of this.lines.children) line.append(element("span"), element("span", { className: "faint" }));
    byId("chips").append(this.chips);
    byId("players").append(this.lines);

    // Many systems show no scroll bar until the user scrolls.
    for (const list of [this.chips, this.lines]) {
      const sign = element(
        "p",
        { className: "faint", hidden: true },
        `There are ${players.length} players: scroll for the rest.`,
      );
      list.after(sign);
      new ResizeObserver(() => Object.assign(sign, { hidden: list.scrollHeight <= list.clientHeight })).observe(list);
    }
  }

  // Scrolls the list, and nothing round it, until a player's line shows.
  scrollTo(player) {
    const { lines } = this;
    const { offsetTop, offsetHeight } = lines.children[this.players.indexOf(player)];
    lines.scrollTop = Math.min(Math.max(lines.scrollTop, offsetTop + offsetHeight - lines.clientHeight), offsetTop);
  }

  show(rows, followed, picked) {
    for (const [i, player] of this.players.entries()) {
      const { status, text, detail = "" } = rows.get(player) ?? { status: "absent", text: statuses.absent.label };
      const [chip, line] = [this.chips.children[i], this.lines.children[i]];
      const look = statuses[status];
      chip.style.cssText =
        line.style.cssText = `--fill: ${look.fill}; --text: ${look.text}; --edge: ${look.dashed ? "dashed" : "solid"}`;
      Object.assign(chip, { title: `Player ${player} is ${text}`, ariaPressed: player === followed });
      Object.assign(line, { title: `${text}. ${detail}`, ariaPressed: player === followed || player === picked });
      line.children[0].textContent = `${player} ${text}`;
      line.children[1].textContent = detail;
    }
  }
}
