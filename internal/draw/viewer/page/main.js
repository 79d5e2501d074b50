import { Address } from "./address.js";
import { furthestViewer, showCell, showPair } from "./answers.js";
import { Camera } from "./camera.js";
import { byId, colours, showLegend, unpack } from "./dom.js";
import { buildFindings, drawFinding, showFinding } from "./findings.js";
import { Floor } from "./floor.js";
import { buildHeights, heightsShowing, showCut, showHeights } from "./heights.js";
import { listenToKeys } from "./keys.js";
import { drawLandmarks, drawScale, landmarkAt } from "./landmarks.js";
import { Painter, sightLegend } from "./paint.js";
import { Pen } from "./pen.js";
import { distance, inUnits, storeyOf } from "./places.js";
import { Playback } from "./playback.js";
import { buildSearch, showReply } from "./search.js";
import { buildSidebar, showDoors } from "./sidebar.js";
import { Sight } from "./sight.js";
import { drawWalls } from "./walls.js";

const [model, tiles] = await Promise.all([unpack("model").json(), unpack("tiles").arrayBuffer()]);
const sight = new Sight(model, tiles);

// Cells are -1 for none. The target is the second of a pair, and while comparing is on,
// each pick is a target. Low and high are the heights shown, and chosen is the range that
// the user last asked for, to which the map returns when they let go. Setting wanted to some
// places brings them into view. Reply is the Go box's, until the user moves on.
const state = { hovered: -1, pinned: -1, target: -1, comparing: false, finding: undefined, closed: new Set(), moves: 0 };
Object.assign(state, model.firstHeights, { chosen: model.firstHeights });
let drawn = {};
let frameRequest = 0;

function change(changes) {
  Object.assign(state, changes);
  if (!frameRequest) frameRequest = requestAnimationFrame(draw);
}

const camera = new Camera(byId("map"), model, () => change({ moves: state.moves + 1 }));
const floor = new Floor(model, camera);
const painter = new Painter(floor, sight);
const playback = model.match && new Playback(model, { onFrame: showFrame, onVisit: showPlayers, onLetGo: () => pin(-1) });
const isFollowing = () => playback?.followed >= 0;

function draw() {
  frameRequest = 0;
  const cell = state.pinned >= 0 ? state.pinned : state.hovered;
  const now = { ...drawn, ...state, cell, lit: cell >= 0, level: model.cells.z[state.pinned] };
  const changed = (...keys) => keys.some((key) => now[key] !== drawn[key]);
  if (changed("cell", "closed")) {
    now.answers = now.lit ? sight.row(cell, state.closed) : undefined;
    now.furthest = now.lit ? furthestViewer(model, cell, now.answers) : -1;
    showCell(model, cell, now.answers, now.furthest);
  }
  if (changed("closed")) showDoors(model, state.closed);
  if (changed("closed")) showExposures();
  if (changed("reply")) showReply(state.reply);
  if (changed("low", "high")) showHeights(model, state);
  if (changed("low", "high", "answers")) showCut(model, state, cell, now.answers);
  if (changed("wanted")) {
    camera.include(state.wanted);
    now.moves = state.moves;
  }
  if (changed("lit")) showLegend("legend", now.lit ? sightLegend : model.exposure);
  if (changed("finding", "closed")) showFinding(model, state, drawn.finding);
  if (changed("closed", "pinned", "target", "comparing", "finding")) showPair(sight, state, now.answers);
  if (changed("pinned", "target", "finding") && !playback?.playing) byId("sentences").scrollTop = 0;
  byId("furthest").disabled = state.pinned < 0 || now.furthest < 0;
  byId("let-go").disabled = state.pinned < 0 && !state.finding && !isFollowing();

  if (changed("moves", "low", "high")) floor.arrange(state.low, state.high);
  if (changed("moves", "low", "high") || (model.walls && changed("level"))) drawWalls(floor, state);
  if (changed("moves", "low", "high", "cell", "closed")) {
    now.lit ? painter.paintSight(now.answers, state) : painter.paintExposure(state.closed);
  }
  drawMarks(cell);
  drawn = now;
  address.write();
}

function drawMarks(cell) {
  const pen = new Pen(byId("marks"));
  const outline = (marked) => pen.path(floor.corners(marked), { stroke: colours.alert, width: 2 });
  const ring = (marked) => pen.circle(floor.middle(marked), model.pitch * camera.scale * 0.75 + 6, { width: 2 });
  drawLandmarks(pen, floor, state);
  drawScale(pen, camera);
  if (state.hovered >= 0) pen.path(floor.corners(state.hovered), { width: 2 });
  if (cell >= 0) outline(cell);
  if (cell >= 0 && !isFollowing() && !state.finding) ring(cell);
  if (state.pinned >= 0 && state.target >= 0) {
    const eyes = [model.cells.eye[cell], model.cells.eye[state.target]];
    const ends = eyes.map((eye) => camera.project(...eye));
    pen.line(ends);
    outline(state.target);
    ring(state.target);
    if (distance(...ends) > 110)
      pen.label(
        [0, 1].map((axis) => (ends[0][axis] + ends[1][axis]) / 2),
        inUnits(distance(...eyes)),
      );
  }
  playback?.draw(pen, camera, state);
  if (state.finding) drawFinding(pen, camera, state.finding);
}

const chooseHeights = ({ low, high }) => change({ low, high, chosen: { low, high } });

// Cuts the map, no more than it must, so that some cells show.
const uncover = (...cells) =>
  change(
    heightsShowing(
      model,
      state.chosen,
      cells.filter((cell) => cell >= 0),
    ),
  );

// Cuts the map to the storeys of some players. Cutting it only while they are under
// another floor would make it flicker as they run about.
function uncoverPlayers(rows) {
  const cells = rows.map(({ cell }) => cell).filter((cell) => cell >= 0);
  const high = Math.max(...cells.map((cell) => storeyOf(model, cell).high));
  if (cells.length) change(heightsShowing(model, { low: model.storeys[0].low, high }, cells));
}

// Doors follow the trace when it moves them, and the user in between.
let doorsInTrace = "";
function showFrame(followed, closed) {
  if (followed && followed.cell !== state.pinned) uncoverPlayers([followed]);
  if (followed) change({ wanted: [[followed.x, followed.y]] });
  if (isFollowing()) change({ pinned: followed?.cell ?? -1 });
  change(String(closed) === doorsInTrace ? {} : { closed: new Set(closed) });
  doorsInTrace = String(closed);
}

function showPlayers(rows) {
  change({ target: -1, comparing: false, finding: undefined, reply: undefined });
  uncoverPlayers(rows);
  change({ wanted: rows.map(({ x, y }) => [x, y]) });
}

// Keeps a cell, or with -1 lets go of everything.
function pin(pinned) {
  if (pinned < 0 || isFollowing()) uncover(pinned);
  playback?.stopFollowing();
  change({ pinned, target: -1, comparing: false, finding: undefined, reply: undefined });
}

const wantsTarget = (shiftKey) => (shiftKey || state.comparing) && state.pinned >= 0;

// Picking the kept cell again lets it go.
function pick(cell, shiftKey) {
  if (wantsTarget(shiftKey)) change({ target: cell, reply: undefined });
  else pin(cell === state.pinned ? -1 : cell);
}

// Picks a cell that may be off the screen, or under another floor.
function goTo(cell, asTarget) {
  if (wantsTarget(asTarget)) change({ target: cell, reply: undefined });
  else pin(cell);
  change({ hovered: -1 });
  uncover(state.pinned, cell);
  change({ wanted: [state.pinned, cell].map((end) => model.cells.eye[end]) });
}

function compareWithFurthest() {
  if (state.pinned < 0 && state.hovered >= 0) pin(state.hovered);
  const furthest = state.pinned < 0 ? -1 : furthestViewer(model, state.pinned, sight.row(state.pinned, state.closed));
  if (furthest >= 0) goTo(furthest, true);
}

function goToFinding(finding) {
  pin(finding.cells[0]);
  change({ finding, hovered: -1 });
  uncover(...finding.cells);
  change({ wanted: finding.line ?? [finding.at] });
}

function click(event) {
  if (camera.dragged) return;
  const point = camera.pointOf(event);
  if (!wantsTarget(event.shiftKey) && playback?.click(point, camera.byFinger)) return;
  const cell = landmarkAt(floor, state, point, camera.byFinger)?.cell ?? floor.cellAt(point);
  if (cell < 0 && isFollowing()) return;
  if (cell >= 0 && floor.coveredBy[cell] >= 0 && cell !== floor.cellAt(point)) goTo(cell, event.shiftKey);
  else pick(cell, event.shiftKey);
}

function hover(event) {
  if (event.buttons || event.pointerType === "touch") return;
  const point = camera.pointOf(event);
  const landmark = landmarkAt(floor, state, point, false);
  byId("marks").title = landmark?.class || landmark?.title || "";
  change({ hovered: landmark?.cell ?? floor.cellAt(point) });
}

function letGo() {
  pin(-1);
  change({ hovered: -1 });
}

const actions = { change, chooseHeights, pick, goTo, goToFinding, letGo, compareWithFurthest };
const address = new Address(model, state, camera, playback, actions);
buildSidebar(model, state, actions);
const showExposures = buildSearch(sight, state, actions);
buildFindings(model.findings, goToFinding);
buildHeights(model, state, chooseHeights);
listenToKeys(floor, state, actions);
camera.fit();
playback?.start();
address.read(location.href);
draw();

Object.assign(byId("marks"), { onclick: click, onpointermove: hover, onpointerleave: () => change({ hovered: -1 }) });
document.addEventListener("keydown", ({ key }) => key === "Escape" && letGo());
byId("let-go").onclick = letGo;
byId("zoom-in").onclick = () => camera.zoom(1.5);
byId("zoom-out").onclick = () => camera.zoom(1 / 1.5);
byId("fit").onclick = () => camera.fit();

// For the browser's console and for tests. It also says that the page is ready.
globalThis.viewer = { model, state, camera, floor, playback, address };
