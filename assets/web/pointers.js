// Mouse, pen and fingers on the canvas: one draws, and two pinch and pan.

import { withLine } from "./board.js";
import { cellAt, move } from "./camera.js";
import { canvas } from "./dom.js";
import { beginStroke, cancelStroke, endStroke, isStroking } from "./history.js";
import { ink, state, update } from "./state.js";

/** @import {Point} from "./board.js" */

const MIDDLE_BUTTON = 1;
const RIGHT_BUTTON = 2;

/** Where each pointer that is down was last seen. @type {Map<number, Point>} */
const pointers = new Map();
/** Lasts until all have lifted, so that the last finger of a pinch does not draw. */
let isMovingView = false;
let isErasing = false;

/** @param {MouseEvent} event */
const placeOf = (event) => ({ x: event.clientX, y: event.clientY });

/** @param {Point} from @param {Point} to */
function draw(from, to) {
  update({ board: withLine(state.board, cellAt(from), cellAt(to), isErasing ? 0 : ink()), cursor: null });
}

/** The middle of the first two pointers, and how far apart they are. */
function grip() {
  const places = [...pointers.values()];
  const first = places[0];
  const second = places[1] ?? first;
  const span = Math.max(1, Math.hypot(first.x - second.x, first.y - second.y));
  return { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2, span };
}

/** @param {PointerEvent} event */
function onDown(event) {
  canvas.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, placeOf(event));
  isMovingView = pointers.size > 1 || state.tool === "move" || event.button === MIDDLE_BUTTON;
  // The first finger of a pinch has already drawn.
  if (isMovingView) return cancelStroke();
  isErasing = event.button === RIGHT_BUTTON || event.shiftKey;
  beginStroke();
  draw(placeOf(event), placeOf(event));
}

/** @param {PointerEvent} event */
function onMove(event) {
  const last = pointers.get(event.pointerId);
  if (!last) return;
  const before = grip();
  pointers.set(event.pointerId, placeOf(event));
  const after = grip();
  if (isMovingView) move(after.span / before.span, before, after);
  else if (isStroking()) draw(last, placeOf(event));
}

/** @param {PointerEvent} event */
function onUp(event) {
  if (pointers.delete(event.pointerId)) endStroke();
}

/** @param {WheelEvent} event */
function onWheel(event) {
  event.preventDefault();
  const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
  // A trackpad's pinch arrives as small turns of the wheel with Ctrl.
  move(Math.exp(-pixels / (event.ctrlKey ? 100 : 400)), placeOf(event));
}

export function listenToPointers() {
  canvas.addEventListener("pointerdown", onDown);
  canvas.addEventListener("pointermove", onMove);
  canvas.addEventListener("pointerup", onUp);
  canvas.addEventListener("pointercancel", onUp);
  canvas.addEventListener("lostpointercapture", onUp);
  // Or Chromium takes a quick stroke for a fling, and swallows the next tap to stop it.
  canvas.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  canvas.addEventListener("wheel", onWheel, { passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}
