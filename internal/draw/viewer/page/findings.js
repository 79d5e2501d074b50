// Lists and draws the findings of findings.go: the rules' breaches and the report's lines.

import { byId, colours, element, foldedMenu } from "./dom.js";

// Calls show with the finding that the user picks.
export function buildFindings({ checked, breaches, lines }, show) {
  byId("checked").textContent = checked;
  byId("report").hidden = !lines.length;
  for (const [id, findings] of Object.entries({ rules: breaches, report: lines })) {
    for (const [title, group] of Map.groupBy(findings, ({ group }) => group)) {
      const entries = group.map((finding) => ({
        label: finding.text,
        choose: ({ target }) => show({ ...finding, button: target }),
      }));
      byId(id).append(foldedMenu(title, entries));
    }
  }
}

export function showFinding(finding, before) {
  before?.button.removeAttribute("aria-pressed");
  finding?.button.setAttribute("aria-pressed", true);
  byId("finding").replaceChildren(...(finding ? [element("strong", {}, `${finding.name}:`), ` ${finding.text}.`] : []));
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
