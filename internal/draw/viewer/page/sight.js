// The three answers for a pair of cells.
export const [HIDDEN, MAY_SEE, SEES] = [0, 1, 2];

// Reports whether the line between two points meets the solid behind some planes.
function meets(from, to, planes) {
  let [enter, leave] = [0, 1];
  for (const plane of planes) {
    const start = plane[0] * from[0] + plane[1] * from[1] + plane[2] * from[2] - plane[3];
    const end = plane[0] * to[0] + plane[1] * to[1] + plane[2] * to[2] - plane[3];
    if (start > 0 && end > 0) return false;
    if (start > 0) enter = Math.max(enter, start / (start - end));
    if (end > 0) leave = Math.min(leave, start / (start - end));
  }
  return enter <= leave;
}

// Reports whether a door, when it is closed, is across the line between two points.
export function isAcross({ solids }, from, to) {
  for (const planes of solids) if (meets(from, to, planes)) return true;
  return false;
}

// Looks up pairs of cells in the tiles that tiles.go lays out.
export class Sight {
  constructor(model, bytes) {
    const index = (layer) => new Map(layer.tiles.map((tile, i) => [tile, layer.slots[i]]));
    this.model = model;
    this.cells = model.cells.z.length;
    this.bytes = new Uint8Array(bytes);
    this.visible = index(model.visible);
    this.eyes = index(model.eyes);
    this.hides = model.doors.map((door) => index(door.hides));
    this.sides = [];
  }

  // Returns the answer for each cell from the given one, with some doors closed.
  row(cell, closedDoors) {
    const answers = new Uint8Array(this.cells);
    this.mark(answers, cell, this.visible, MAY_SEE);
    this.mark(answers, cell, this.eyes, SEES);
    for (const door of closedDoors) {
      this.mark(answers, cell, this.hides[door], HIDDEN);
      for (let other = 0; other < this.cells; other++) {
        if (answers[other] === SEES && this.crosses(door, cell, other)) answers[other] = MAY_SEE;
      }
    }
    answers[cell] = SEES;
    return answers;
  }

  // Reports whether a closed door is across the line between two cells' eyes.
  crosses(door, a, b) {
    const { eye } = this.model.cells;
    const sides = this.sidesOf(door).cells;
    if (sides[a] & sides[b]) return false;
    return isAcross(this.model.doors[door], eye[a], eye[b]);
  }

  // Returns a bit for each of the six sides of a door's bounds that an eye lies beyond:
  // for each cell, and for all 64 cells of each row of tiles. A line whose ends share a
  // bit misses the door, which settles most lines quickly.
  sidesOf(door) {
    if (this.sides[door]) return this.sides[door];
    const { min, max } = this.model.doors[door];
    const beyond = (bits, at, axis) => 4 * bits + (at < min[axis] - 1) + 2 * (at > max[axis] + 1);
    const cells = Uint8Array.from(this.model.cells.eye, (eye) => eye.reduce(beyond, 0));
    const tiles = new Uint8Array(Math.ceil(this.cells / 64)).fill(63);
    for (const [cell, bits] of cells.entries()) tiles[cell >> 6] &= bits;
    this.sides[door] = { cells, tiles };
    return this.sides[door];
  }

  mark(answers, cell, layer, answer) {
    for (let first = 0; first < this.cells; first += 64) {
      const row = Math.max(cell, first) >> 6;
      const slot = layer.get((row * (row + 1)) / 2 + (Math.min(cell, first) >> 6));
      if (slot === undefined) continue;
      for (let other = first; other < first + 64; other++) {
        const a = Math.max(cell, other) & 63;
        const b = Math.min(cell, other) & 63;
        if ((this.bytes[slot * 512 + (a >> 3) * 64 + (b >> 3) * 8 + (a & 7)] >> (b & 7)) & 1) answers[other] = answer;
      }
    }
  }

  // Returns how many others each cell sees eye to eye, with some doors closed. The latest
  // counts are kept, since a drag repaints them many times.
  exposure(closedDoors) {
    if (this.counted !== closedDoors) Object.assign(this, { counted: closedDoors, counts: this.count(closedDoors) });
    return this.counts;
  }

  count(closedDoors) {
    const counts = Int32Array.from(this.model.cells.exposure);
    for (const [tile, slot] of closedDoors.size ? this.eyes : []) {
      const row = Math.floor((Math.sqrt(8 * tile + 1) - 1) / 2);
      const column = tile - (row * (row + 1)) / 2;
      const hiding = [...closedDoors].map((door) => this.hides[door].get(tile)).filter((slot) => slot !== undefined);
      const between = [...closedDoors].filter((door) => !(this.sidesOf(door).tiles[row] & this.sidesOf(door).tiles[column]));
      for (let byte = 0; byte < 512 && hiding.length + between.length; byte++) {
        let hidden = 0;
        for (const slot of hiding) hidden |= this.bytes[slot * 512 + byte];
        const cell = row * 64 + (byte >> 6) * 8 + (byte & 7);
        for (let seen = this.bytes[slot * 512 + byte]; seen; seen &= seen - 1) {
          const other = column * 64 + (byte & 56) + 31 - Math.clz32(seen & -seen);
          if (other >= cell) break; // a tile on the diagonal has each pair both ways round
          if (!(hidden & seen & -seen) && !between.some((door) => this.crosses(door, cell, other))) continue;
          counts[cell]--;
          counts[other]--;
        }
      }
    }
    return counts;
  }
}
