import { distance } from "./places.js";

// Maps the world's x and y to the pixels of an element, and pans and zooms it.
export class Camera {
  constructor(frame, model, onMove) {
    Object.assign(this, { frame, model, onMove, moved: false, dragged: false, byFinger: false });
    frame.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    this.grips = new Map(); // where each finger, or the mouse, holds the map
    frame.addEventListener("pointerdown", (event) => {
      if (event.isPrimary) this.grips.clear();
      this.dragged = !event.isPrimary;
      this.byFinger = event.pointerType === "touch";
      this.grips.set(event.pointerId, this.pointOf(event));
      event.target.setPointerCapture(event.pointerId);
    });
    frame.addEventListener("pointermove", (event) => this.drag(event.pointerId, this.pointOf(event)));
    for (const type of ["pointerup", "pointercancel"])
      frame.addEventListener(type, (event) => this.grips.delete(event.pointerId));
    new ResizeObserver(() => {
      if (this.moved) onMove();
      else if (this.fitted !== `${frame.clientWidth} ${frame.clientHeight}`) this.fit();
    }).observe(frame);
  }

  project(x, y) {
    return [this.left + x * this.scale, this.top - y * this.scale];
  }

  // Reports whether a place on the map is in view, with room for a symbol round it.
  shows(place) {
    const [x, y] = this.project(...place);
    const margin = 12;
    const { clientWidth, clientHeight } = this.frame;
    return Math.min(x, y, clientWidth - x, clientHeight - y) >= margin;
  }

  // Brings places on the map into view, if they are not, and zooms out only if it must.
  include(places) {
    const size = [this.frame.clientWidth, this.frame.clientHeight];
    if (places.every((place) => this.shows(place))) return;
    const along = (axis) => places.map((place) => this.project(...place)[axis]);
    const extent = (axis) => Math.max(...along(axis)) - Math.min(...along(axis));
    this.zoom(Math.min(1, ...size.map((pixels, axis) => (0.7 * pixels) / extent(axis))));
    this.pan(...size.map((pixels, axis) => (pixels - extent(axis)) / 2 - Math.min(...along(axis))));
  }

  // The x and y in the middle of the frame, and how many units fit along its shorter side.
  get view() {
    const { clientWidth, clientHeight } = this.frame;
    return [clientWidth / 2 - this.left, this.top - clientHeight / 2, Math.min(clientWidth, clientHeight)].map(
      (pixels) => pixels / this.scale,
    );
  }

  set view([x, y, across]) {
    this.zoom(this.view[2] / across);
    const [right, down] = this.project(x, y);
    this.pan(this.frame.clientWidth / 2 - right, this.frame.clientHeight / 2 - down);
  }

  pointOf(event) {
    const { x, y } = this.frame.getBoundingClientRect();
    return [event.clientX - x, event.clientY - y];
  }

  fit() {
    const { min, max, pitch } = this.model;
    const { clientWidth, clientHeight } = this.frame;
    const fills = (pixels, axis) => (0.92 * pixels) / (max[axis] - min[axis] + pitch);
    this.scale = Math.min(fills(clientWidth, 0), fills(clientHeight, 1));
    this.leastScale = this.scale / 4;
    this.left = (clientWidth - (min[0] + max[0]) * this.scale) / 2;
    this.top = (clientHeight + (min[1] + max[1]) * this.scale) / 2;
    this.moved = false;
    this.fitted = `${clientWidth} ${clientHeight}`;
    this.onMove();
  }

  zoom(factor, [x, y] = [this.frame.clientWidth / 2, this.frame.clientHeight / 2]) {
    const widestCell = 300;
    const scale = Math.max(Math.min(this.scale * factor, widestCell / this.model.pitch), this.leastScale);
    const growth = scale / this.scale - 1;
    this.scale = scale;
    this.pan((this.left - x) * growth, (this.top - y) * growth);
  }

  pan(x, y) {
    this.left += x;
    this.top += y;
    this.moved = true;
    this.onMove();
  }

  wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    this.zoom(2 ** (-pixels / 300), this.pointOf(event));
  }

  // One finger pans. Two pan by their middle, and zoom by the gap between them.
  drag(pointer, to) {
    const from = this.grips.get(pointer);
    if (!from) return;
    this.dragged ||= distance(from, to) > (this.byFinger ? 10 : 4); // a click may wobble
    if (!this.dragged) return;
    const [, other] = [...this.grips].find(([id]) => id !== pointer) ?? [];
    this.grips.set(pointer, to);
    const share = other ? 0.5 : 1; // of this finger in the grip's middle
    this.pan((to[0] - from[0]) * share, (to[1] - from[1]) * share);
    const middle = other && [(to[0] + other[0]) / 2, (to[1] + other[1]) / 2];
    if (other) this.zoom(Math.max(distance(to, other), 1) / Math.max(distance(from, other), 1), middle);
  }
}
