// Every way in which the board changes, so that each can be undone.

import { heightOf, widthOf } from "./board.js";
import { hideMessage } from "./notices.js";
import { state, update } from "./state.js";

/** @import {Board} from "./board.js" */

const MAX_STEPS = 100;
const MAX_KEPT_CELLS = 16 << 20;

/** Oldest first. @type {Board[]} */
export const past = [];
/** @type {Board[]} */
export const future = [];
/** The board before the stroke that is being drawn. @type {Board | null} */
let beforeStroke = null;
/** Whether the board came from the player rather than from a generation. */
let isHandmade = true;

/** @param {Board} board */
function remember(board) {
  past.push(board);
  future.length = 0;
  const cells = () => past.reduce((sum, kept) => sum + widthOf(kept) * heightOf(kept), 0);
  while (past.length > MAX_STEPS || cells() > MAX_KEPT_CELLS) past.shift();
}

/** @param {Board} board */
export function edit(board) {
  endStroke();
  if (board === state.board) return;
  hideMessage();
  remember(state.board);
  isHandmade = true;
  update({ board });
}

/** Shows a later generation. A whole run is undone at once, back to what was drawn. @param {Board} board */
export function evolve(board) {
  if (isHandmade) remember(state.board);
  isHandmade = false;
  update({ board });
}

export const isStroking = () => beforeStroke !== null;

export function beginStroke() {
  endStroke();
  hideMessage();
  beforeStroke = state.board;
}

export function endStroke() {
  if (beforeStroke && beforeStroke !== state.board) {
    remember(beforeStroke);
    isHandmade = true;
    update();
  }
  beforeStroke = null;
}

export function cancelStroke() {
  if (beforeStroke) update({ board: beforeStroke });
  beforeStroke = null;
}

/** @param {Board[]} from @param {Board[]} to */
function travel(from, to) {
  endStroke();
  const board = from.pop();
  if (!board) return;
  hideMessage();
  to.push(state.board);
  isHandmade = true;
  update({ board, isPlaying: false });
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);
