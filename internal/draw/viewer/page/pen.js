import { colours, freshContext } from "./dom.js";

// Draws symbols on a canvas, which it first clears. Points are [x, y] in CSS pixels.
export class Pen {
  constructor(canvas) {
    this.context = freshContext(canvas);
    Object.assign(this.context, { font: "bold 11px sans-serif", textAlign: "center", textBaseline: "middle" });
  }

  path(points, { stroke = colours.ink, fill, width = 1.5, dash = [], open = false } = {}) {
    const context = Object.assign(this.context, { strokeStyle: stroke, fillStyle: fill, lineWidth: width });
    context.setLineDash(dash);
    context.beginPath();
    for (const point of points) context.lineTo(...point);
    if (points.length > 2 && !open) context.closePath();
    if (fill) context.fill();
    context.stroke();
  }

  // A regular polygon with a corner at the top.
  polygon([x, y], corners, radius, style) {
    const turn = (2 * Math.PI) / corners;
    const corner = (_, i) => [x + radius * Math.sin(i * turn), y - radius * Math.cos(i * turn)];
    this.path(Array.from({ length: corners }, corner), style);
  }

  circle(at, radius, style) {
    this.polygon(at, 20, radius, style);
  }

  box([x, y], across, down, style) {
    const corner = (right, below) => [x + right * across, y + below * down];
    this.path([corner(1, 1), corner(-1, 1), corner(-1, -1), corner(1, -1)], style);
  }

  // The mark of an error, edged in white so that it shows on any colour.
  cross([x, y], arm, width) {
    for (const style of [
      { stroke: "#fff", width: width + 2.5 },
      { stroke: colours.alert, width },
    ]) {
      for (const rise of [arm, -arm]) {
        const from = [x - arm, y - rise];
        const to = [x + arm, y + rise];
        this.path([from, to], style);
      }
    }
  }

  // A line that is edged in white.
  line(ends, { stroke, width = 2, dash } = {}) {
    this.path(ends, { stroke: "#fff", width: width + 3 });
    this.path(ends, { stroke, width, dash });
  }

  // White text on a plate, over a point but kept inside the canvas.
  plate([x, y], text, fill) {
    const { clientWidth } = this.context.canvas;
    const half = Math.min(this.context.measureText(text).width / 2 + 6, clientWidth / 2);
    const at = [Math.min(Math.max(x, half), clientWidth - half), Math.max(y - 20, 10)];
    this.box(at, half, 9, { stroke: "#fff", fill });
    Object.assign(this.context, { fillStyle: "#fff" }).fillText(text, ...at, 2 * half - 8);
  }

  text(at, text, fillStyle = colours.ink) {
    Object.assign(this.context, { fillStyle }).fillText(text, ...at);
  }

  // Text that is edged in white.
  label(at, text, colour) {
    this.context.setLineDash([]);
    Object.assign(this.context, { strokeStyle: "#fff", lineWidth: 3, lineJoin: "round" }).strokeText(text, ...at);
    this.text(at, text, colour);
  }
}
