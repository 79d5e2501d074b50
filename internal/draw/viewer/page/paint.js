// Colours the floor: by what one cell sees, or by how exposed each cell is.

import { colours } from "./dom.js";
import { pixel } from "./floor.js";
import { HIDDEN, MAY_SEE, SEES } from "./sight.js";

const stripes = `repeating-linear-gradient(135deg, ${colours.hidden} 0 3px, ${colours.sees} 3px 6px)`;

export const sightLegend = {
  meaning: "The marked cell",
  classes: [
    { colour: colours.sees, label: "sees (eye to eye)" },
    { colour: colours.maySee, label: "may see (a server acts on it)" },
    { colour: colours.hidden, label: "hidden (paler is higher)" },
    { colour: stripes, label: "stripes: a floor above or below" },
  ],
};

export class Painter {
  constructor(floor, sight) {
    const { exposure, cells, storeys } = floor.model;
    const [{ low, high }] = storeys;
    const shades = Array.from({ length: 32 }, (_, i) => pixel(colours.hidden, i / 64));
    Object.assign(this, { floor, sight });
    this.hiddenPixels = Uint32Array.from(cells.z, (z) => shades[Math.floor((32 * (z - low)) / (high - low + 1))]);
    this.exposurePixels = exposure.classes.map(({ colour }) => pixel(colour));
  }

  // A cell that is not hidden always leaves a mark. If another floor covers it, or it is
  // outside the heights shown, whatever shows in its place gets stripes of its colour,
  // unless that is lit as brightly itself.
  paintSight(answers, { low, high }) {
    const { floor } = this;
    const { z } = floor.model.cells;
    const lit = { [MAY_SEE]: pixel(colours.maySee), [SEES]: pixel(colours.sees) };
    const outside = new Uint8Array(floor.columns.length); // the brightest answer in each column
    const under = new Uint8Array(answers.length); // and under each cell
    const brighten = (list, at, answer) => {
      if (answer > list[at]) list[at] = answer;
    };
    for (let cell = 0; cell < answers.length; cell++) {
      if (z[cell] < low || z[cell] > high) brighten(outside, floor.columnOf[cell], answers[cell]);
    }
    for (const cell of floor.shown) if (floor.coveredBy[cell] >= 0) brighten(under, floor.coveredBy[cell], answers[cell]);
    floor.paint(
      (cell) => (answers[cell] === HIDDEN ? this.hiddenPixels[cell] : lit[answers[cell]]),
      (column, cell) => {
        if (cell < 0) return lit[outside[column]];
        const unshown = Math.max(outside[column], under[cell]);
        return unshown > answers[cell] ? lit[unshown] : undefined;
      },
    );
  }

  paintExposure(closed) {
    const { floor, sight, exposurePixels } = this;
    const counts = sight.exposure(closed);
    const classOf = (count) => Math.floor((100 * count) / Math.max(sight.cells - 1, 1) / floor.model.exposure.step);
    floor.paint((cell) => exposurePixels[Math.min(classOf(counts[cell]), exposurePixels.length - 1)]);
  }
}
