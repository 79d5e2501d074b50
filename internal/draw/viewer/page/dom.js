export const byId = (id) => document.getElementById(id);

// Text only ever enters the page as text, so a map's names cannot become markup.
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Returns a list of buttons, each a label and what choosing it does. The list is
// one stop for Tab, however long, and the arrow keys move within it.
export function menu(entries) {
  const button = ({ label, choose }, i) =>
    element("button", { type: "button", tabIndex: i ? -1 : 0, onclick: choose, ariaDisabled: !choose }, label);
  const list = element("div", { className: "menu" });
  for (const [i, entry] of entries.entries()) list.append(button(entry, i));
  list.addEventListener("focusin", ({ target }) => {
    list.querySelector("[tabindex='0']").tabIndex = -1;
    target.tabIndex = 0;
  });
  list.addEventListener("keydown", (event) => {
    const { previousSibling, nextSibling } = event.target;
    const arrows = { ArrowUp: previousSibling, ArrowLeft: previousSibling, ArrowDown: nextSibling, ArrowRight: nextSibling };
    const next = { ...arrows, Home: list.firstChild, End: list.lastChild }[event.key];
    if (!next || hasModifier(event)) return;
    event.preventDefault();
    next.focus();
  });
  return list;
}

// Returns a menu that is folded away under a title. A list can have thousands of entries,
// so its buttons are made when it is first opened.
export function foldedMenu(title, entries) {
  const summary = element("summary", {}, `${title} (${entries.length})`);
  summary.addEventListener("click", () => summary.after(menu(entries)), { once: true });
  return element("details", {}, summary);
}

// Fills an element with a colour and a label for each class.
export function showLegend(id, { meaning, classes }) {
  const entry = ({ colour, label }) => {
    const swatch = element("i");
    swatch.style.background = colour;
    return element("span", {}, swatch, label);
  };
  byId(id).replaceChildren(...(meaning ? [element("b", {}, meaning)] : []), ...classes.map(entry));
}

// Reports whether a key was pressed as one of the browser's own shortcuts.
export const hasModifier = ({ altKey, ctrlKey, metaKey }) => altKey || ctrlKey || metaKey;

// Calls slide with each value that the user gives a slider. A browser moves a slider as
// soon as a finger lands on it, even if the finger then scrolls the page. So a finger's
// value is held back until it has moved sideways, or has lifted without moving.
export function listenToSlider(slider, slide) {
  const wobble = 10; // pixels
  let finger; // undefined once it is known to slide
  const land = ({ touches: [{ clientX, clientY }] }) => {
    finger = { clientX, clientY, before: slider.value };
  };
  const move = ({ touches: [{ clientX, clientY }] }) => {
    if (!finger) return;
    finger.scrolls ||= Math.abs(clientY - finger.clientY) > wobble;
    if (!finger.scrolls && Math.abs(clientX - finger.clientX) > wobble) lift();
  };
  const lift = () => {
    if (finger?.wanted !== undefined && !finger.scrolls) slide(finger.wanted);
    finger = undefined;
  };
  const scroll = () => finger && Object.assign(finger, { scrolls: true });
  const listeners = { touchstart: land, touchmove: move, pointercancel: scroll, touchend: lift, touchcancel: lift };
  for (const [type, listener] of Object.entries(listeners)) slider.addEventListener(type, listener, { passive: true });
  slider.oninput = () => {
    if (!finger) return slide(slider.valueAsNumber);
    finger.wanted = slider.valueAsNumber;
    slider.value = finger.before;
  };
}

export const pixelRatio = () => Math.min(devicePixelRatio, 2);

// Clears a canvas and returns its context, which draws in CSS pixels.
export function freshContext(canvas) {
  const ratio = pixelRatio();
  const width = Math.ceil(canvas.clientWidth * ratio);
  const height = Math.ceil(canvas.clientHeight * ratio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  context.reset();
  context.scale(ratio, ratio);
  return context;
}

// Opens a gzip stream that is stored in the page as base 64.
export function unpack(id) {
  const text = atob(byId(id).textContent);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  return new Response(new Response(packed).body.pipeThrough(new DecompressionStream("gzip")));
}

export const colours = {
  ink: "#181a20",
  backdrop: "#f6f7f9",
  ghost: "#e4e7ec",
  wall: "#2c2f38",
  otherWall: "#666b77",
  door: "#784212",
  sees: "#fde725",
  maySee: "#e69f00",
  hidden: "#8c96a8",
  asleep: "#0072b2",
  inSight: "#007a59",
  sentUnseen: "#e08bbb",
  teammate: "#56b4e9",
  unjudged: "#c9b27c",
  finding: "#6a1b9a",
  alert: "#c8102e",
};
