// Drawing with the keyboard, on the cell under a cursor.

import { heightOf, widthOf, withLine } from "./board.js";
import { cellAt, clamp, middle, reveal } from "./camera.js";
import { canvas } from "./dom.js";
import { edit } from "./history.js";
import { ink, state, update } from "./state.js";

const current = () => state.cursor ?? cellAt(middle());

/** @param {number} right @param {number} down @param {boolean} isDrawing */
export function moveCursor(right, down, isDrawing) {
  const from = current();
  const x = clamp(from.x + right, 0, widthOf(state.board) - 1);
  const y = clamp(from.y + down, 0, heightOf(state.board) - 1);
  if (isDrawing) edit(withLine(state.board, from, { x, y }, ink()));
  // Or Enter would press the last button.
  canvas.focus();
  update({ cursor: { x, y } });
  reveal({ x, y });
}

/** @param {number} cell */
function put(cell) {
  const cursor = current();
  edit(withLine(state.board, cursor, cursor, cell));
  update({ cursor });
}

export const eraseAtCursor = () => put(0);

export function toggleAtCursor() {
  const { x, y } = current();
  put(state.board.grid[y]?.[x] === ink() ? 0 : ink());
}

export function describeCursor() {
  if (!state.cursor) return "";
  const { x, y } = state.cursor;
  // A screen reader would never finish saying a cell that keeps changing.
  if (state.isPlaying) return `${x}, ${y}`;
  return `${x}, ${y}: ${state.board.species[state.board.grid[y][x] - 1]?.look?.[0] ?? "empty"}`;
}
