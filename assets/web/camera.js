// Which part of the world the canvas shows. Places on the screen are in CSS pixels from the window's corner.

import { heightOf, widthOf } from "./board.js";
import { canvas } from "./dom.js";
import { state, update } from "./state.js";

/** @import {Point} from "./board.js" */

const MARGIN = 10;
const MAX_SIDE = 64;

/** 1 shows the whole world. */
let zoom = 1;
/** The point of the world in the middle of the canvas, in cells. */
let focus = { x: 0, y: 0 };

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** A cell's side and the place of the world's corner, with the world kept in sight. */
export function view() {
  const box = canvas.getBoundingClientRect();
  const width = widthOf(state.board);
  const height = heightOf(state.board);
  const room = { x: Math.max(1, box.width - 2 * MARGIN), y: Math.max(1, box.height - 2 * MARGIN) };
  const fitting = Math.min(room.x / width, room.y / height, MAX_SIDE);
  zoom = clamp(zoom, 1, MAX_SIDE / fitting);
  const side = fitting * zoom;
  const reach = { x: Math.min(room.x / side, width) / 2, y: Math.min(room.y / side, height) / 2 };
  focus = { x: clamp(focus.x, reach.x, width - reach.x), y: clamp(focus.y, reach.y, height - reach.y) };
  return { side, left: box.x + box.width / 2 - focus.x * side, top: box.y + box.height / 2 - focus.y * side };
}

/** @param {Point} place */
export function cellAt(place) {
  const { side, left, top } = view();
  return { x: Math.floor((place.x - left) / side), y: Math.floor((place.y - top) / side) };
}

/** The middle of a cell on the screen. @param {Point} cell */
export function placeOf(cell) {
  const { side, left, top } = view();
  return { x: left + (cell.x + 0.5) * side, y: top + (cell.y + 0.5) * side };
}

export function middle() {
  const box = canvas.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** Zooms by `factor`, and brings what was at `from` to `to`.
 * @param {number} factor @param {Point} [from] @param {Point} [to] */
export function move(factor, from = middle(), to = from) {
  const before = view();
  zoom *= factor;
  const side = view().side;
  focus = {
    x: (from.x - before.left) / before.side - (to.x - middle().x) / side,
    y: (from.y - before.top) / before.side - (to.y - middle().y) / side,
  };
  update();
}

export const zoomIn = () => move(1.5);
export const zoomOut = () => move(1 / 1.5);

export function fit() {
  zoom = 1;
  update();
}

/** Moves just far enough to show a cell. @param {Point} cell */
export function reveal(cell) {
  const box = canvas.getBoundingClientRect();
  const edge = MARGIN + view().side / 2;
  const place = placeOf(cell);
  const x = clamp(place.x, box.left + edge, box.right - edge);
  const y = clamp(place.y, box.top + edge, box.bottom - edge);
  move(1, place, { x, y });
}
