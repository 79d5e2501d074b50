// Lists and draws the findings of findings.go: the rules' breaches and the report's lines.

import { byId, colours, element, foldedMenu } from "./dom.js";
import { doorNames } from "./landmarks.js";
import { isAcross } from "./sight.js";

// Calls show with the finding that the user picks.
export function buildFindings({ checked, breaches, lines }, show) {
  byId("checked").textContent = checked;
  byId("report").hidden = !lines.length;
  for (const [id, findings] of Object.entries({ rules: breaches, report: lines })) {
    for (const [title, group] of Map.groupBy(findings, ({ group }) => group)) {
      const entries = group.map((finding) => {
        finding.label = new Text(finding.text);
        return { label: finding.label, choose: () => show(finding) };
      });
      byId(id).append(foldedMenu(title, entries));
    }
  }
}

// Says that a finding does not allow for the doors that are closed, and which of them are in its way.
function warnOfDoors({ line }, closedDoors) {
  if (!closedDoors.length) return "";
  const across = line ? closedDoors.filter((door) => isAcross(door, ...line)) : [];
  const sure = across.filter(({ exact }) => exact);
  const now = sure.length ? ` Closed ${doorNames(sure)} blocks the line.` : ` Closed ${doorNames(across)} may block the line.`;
  return ` That is with every door open.${across.length ? now : ""}`;
}

export function showFinding({ doors }, { finding, closed }, before) {
  before?.label.parentNode?.removeAttribute("aria-pressed"); // a list that was never unfolded has no buttons
  finding?.label.parentNode?.setAttribute("aria-pressed", true);
  const closedDoors = [...closed].map((door) => doors[door]);
  const words = finding
    ? [element("strong", {}, `${finding.name}:`), ` ${finding.text}.${warnOfDoors(finding, closedDoors)}`]
    : [];
  byId("finding").replaceChildren(...words);
}

// Draws a finding's line, or a ring round its place if it has none, with its name.
export function drawFinding(pen, camera, { name, at, line }) {
  const ends = (line ?? [at]).map((end) => camera.project(...end));
  if (line) pen.line(ends, { stroke: colours.finding, width: 3 });
  for (const end of ends) {
    pen.circle(end, line ? 8 : 11, { stroke: "#fff", width: 6 });
    pen.circle(end, line ? 8 : 11, { stroke: colours.finding, width: 3 });
  }
  const [x, y] = ends[0][1] < ends.at(-1)[1] ? ends[0] : ends.at(-1); // over the upper end, where it covers neither
  pen.plate([x, y - 4], name, colours.finding);
}
