// Draws the board on the canvas, in whole device pixels so that edges are sharp.

import { heightOf, widthOf } from "./board.js";
import { clamp, view } from "./camera.js";
import { canvas } from "./dom.js";
import { state } from "./state.js";

const EMPTY = "#0b0f19";
const LINE = "#171e2e";
const TENTH_LINE = "#232d45";
const BORDER = "#3a4868";
/** Cells smaller than this, in CSS pixels, have no room for lines or gaps. */
const ROOMY = 5;

/** Along one side: the cells in sight, and the pixel at which each begins.
 * @param {number} start @param {number} side @param {number} cells @param {number} pixels */
function axis(start, side, cells, pixels) {
  const at = (/** @type {number} */ cell) => Math.round((start + cell * side) * devicePixelRatio);
  const first = clamp(Math.floor(-start / side), 0, cells);
  const end = clamp(Math.ceil((pixels / devicePixelRatio - start) / side), 0, cells);
  return { at, first, end, length: Math.max(1, at(end) - at(first)) };
}

/** @typedef {ReturnType<typeof axis>} Axis */

/** @param {CanvasRenderingContext2D} context @param {Axis} across @param {Axis} down @param {number} line */
function paintGrid(context, across, down, line) {
  for (let x = across.first; x < across.end; x += 1) {
    context.fillStyle = x % 10 === 0 ? TENTH_LINE : LINE;
    context.fillRect(across.at(x), down.at(down.first), line, down.length);
  }
  for (let y = down.first; y < down.end; y += 1) {
    context.fillStyle = y % 10 === 0 ? TENTH_LINE : LINE;
    context.fillRect(across.at(across.first), down.at(y), across.length, line);
  }
}

/** @param {CanvasRenderingContext2D} context @param {Axis} across @param {Axis} down @param {number} gap */
function paintCells(context, across, down, gap) {
  let inked = 0;
  for (let y = down.first; y < down.end; y += 1) {
    const top = down.at(y) + gap;
    const height = Math.max(1, down.at(y + 1) - top);
    for (let x = across.first; x < across.end; x += 1) {
      const cell = state.board.grid[y][x];
      if (cell === 0) continue;
      if (cell !== inked) context.fillStyle = state.board.species[cell - 1].look?.[1] ?? BORDER;
      inked = cell;
      const left = across.at(x) + gap;
      context.fillRect(left, top, Math.max(1, across.at(x + 1) - left), height);
    }
  }
}

export function paint() {
  const box = canvas.getBoundingClientRect();
  canvas.width = Math.round(box.width * devicePixelRatio);
  canvas.height = Math.round(box.height * devicePixelRatio);
  const context = canvas.getContext("2d");
  if (!context) return;
  const { side, left, top } = view();
  const across = axis(left - box.x, side, widthOf(state.board), canvas.width);
  const down = axis(top - box.y, side, heightOf(state.board), canvas.height);
  const line = Math.max(1, Math.round(devicePixelRatio));
  const corner = { x: across.at(across.first), y: down.at(down.first) };
  context.fillStyle = EMPTY;
  context.fillRect(corner.x, corner.y, across.length, down.length);
  if (state.hasGrid && side >= ROOMY) paintGrid(context, across, down, line);
  context.lineWidth = 2 * line;
  context.strokeStyle = BORDER;
  context.strokeRect(corner.x - line, corner.y - line, across.length + 3 * line, down.length + 3 * line);
  paintCells(context, across, down, side >= ROOMY ? line : 0);
  if (!state.cursor) return;
  context.strokeStyle = "white";
  const ring = side * devicePixelRatio + line;
  context.strokeRect(across.at(state.cursor.x), down.at(state.cursor.y), ring, ring);
}
