// Keeps the board, and as much to undo as fits, for when the page is loaded again.

import { past } from "./history.js";
import { decode, encode } from "./json.js";
import { showMessage } from "./notices.js";
import { state, update, watch } from "./state.js";

/** @import {Board} from "./board.js" */

const KEY = "kindred-boards";
/** Browsers store about five million characters. */
const ROOM_FOR_UNDO = 1_000_000;
const DELAY = 1000;
/** A tab has its own, so two do not overwrite each other. A new tab starts from the last one saved.
 * They are functions because a browser may refuse even to name them. */
const STORES = [() => sessionStorage, () => localStorage];

/** @type {Board | null} */
let saved = null;
let isDue = false;
let hasWarned = false;

/** One board a line, newest first. */
function pack() {
  let text = encode(state.board);
  for (const board of [...past].reverse()) {
    const line = encode(board);
    if (text.length + line.length > ROOM_FOR_UNDO) break;
    text += `\n${line}`;
  }
  return text;
}

/** Whether the board is safe. */
function save() {
  isDue = false;
  if (saved === state.board) return true;
  const text = pack();
  const results = STORES.map((store) => {
    try {
      store().setItem(KEY, text);
      return true;
    } catch {
      return false;
    }
  });
  if (results[0]) saved = state.board;
  return results[0];
}

function saveOrWarn() {
  if (save() || hasWarned) return;
  hasWarned = true;
  showMessage("This browser will not keep the world. Download it before you leave.");
}

/** @param {Board} board */
function isWhole({ grid, species }) {
  const isCell = (/** @type {number} */ cell) => Number.isInteger(cell) && cell >= 0 && cell <= species.length;
  const isRow = (/** @type {number[]} */ row) => row.length > 0 && row.length === grid[0].length && row.every(isCell);
  return grid.length > 0 && grid.every(isRow) && species.length > 0 && species.every(Boolean);
}

/** Whether there was a board to bring back. */
export function restore() {
  for (const store of STORES) {
    try {
      const boards = store().getItem(KEY)?.split("\n").map((line) => decode(line).board);
      if (!boards?.every(isWhole)) continue;
      past.push(...boards.slice(1).reverse());
      update({ board: boards[0] });
      return true;
    } catch {
      // Damaged or forbidden: the next store may do.
    }
  }
  return false;
}

export function keepSaving() {
  watch(() => {
    if (isDue || saved === state.board) return;
    isDue = true;
    setTimeout(saveOrWarn, DELAY);
  });
  // A phone may drop a hidden page without another word.
  document.addEventListener("visibilitychange", save);
  addEventListener("pagehide", save);
  addEventListener("beforeunload", (event) => save() || event.preventDefault());
}
