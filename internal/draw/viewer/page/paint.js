// Colours the floor: by what one cell sees, or by how exposed each cell is.

import { colours } from "./dom.js";
import { pixel } from "./floor.js";
import { HIDDEN, SEES } from "./sight.js";

export const sightLegend = {
  meaning: "The marked cell",
  classes: [
    { colour: colours.sees, label: "sees (eye to eye)" },
    { colour: colours.maySee, label: "may see (a server acts on it)" },
    { colour: colours.elsewhere, label: "lit above or below" },
    { colour: colours.hidden, label: "hidden (paler is higher)" },
  ],
};

export class Painter {
  constructor(floor, sight) {
    const { exposure, cells, storeys } = floor.model;
    const [{ low, high }] = storeys;
    const shades = Array.from({ length: 32 }, (_, i) => pixel(colours.hidden, i / 64));
    Object.assign(this, { floor, sight, ghost: pixel(colours.ghost) });
    this.hiddenPixels = Uint32Array.from(cells.z, (z) => shades[Math.floor((32 * (z - low)) / (high - low + 1))]);
    this.exposurePixels = exposure.classes.map(({ colour }) => pixel(colour));
  }

  // A cell that is not hidden always leaves a mark. If another floor covers it, or it is
  // outside the heights shown, whatever shows in its place is tinted.
  paintSight(answers, { low, high }) {
    const { floor } = this;
    const { z } = floor.model.cells;
    const [sees, maySee, elsewhere] = [colours.sees, colours.maySee, colours.elsewhere].map((colour) => pixel(colour));
    const pixels = this.hiddenPixels.slice();
    const litOutside = new Uint8Array(floor.columns.length);
    for (let cell = 0; cell < answers.length; cell++) {
      if (answers[cell] !== HIDDEN && (z[cell] < low || z[cell] > high)) litOutside[floor.columnOf[cell]] = 1;
    }
    for (const cell of floor.shown) {
      if (answers[cell] === HIDDEN) {
        if (litOutside[floor.columnOf[cell]]) pixels[cell] = elsewhere;
        continue;
      }
      pixels[cell] = answers[cell] === SEES ? sees : maySee;
      const above = floor.coveredBy[cell];
      if (above >= 0 && answers[above] === HIDDEN) pixels[above] = elsewhere;
    }
    floor.paint(
      (cell) => pixels[cell],
      (column) => (litOutside[column] ? elsewhere : this.ghost),
    );
  }

  paintExposure(closed) {
    const { floor, sight, exposurePixels } = this;
    // The counts are kept, since a drag repaints them many times.
    if (this.closed !== closed) Object.assign(this, { closed, counts: sight.exposure(closed) });
    const classOf = (count) => Math.floor((100 * count) / Math.max(sight.cells - 1, 1) / floor.model.exposure.step);
    floor.paint(
      (cell) => exposurePixels[Math.min(classOf(this.counts[cell]), exposurePixels.length - 1)],
      () => this.ghost,
    );
  }
}
