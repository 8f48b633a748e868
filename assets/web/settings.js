// The dialog for the world's size, edges and invasion.

import { MAX_CELLS, heightOf, populations, resized, widthOf } from "./board.js";
import { fit } from "./camera.js";
import { button, find, grouped } from "./dom.js";
import { edit } from "./history.js";
import { showMessage } from "./notices.js";
import { state } from "./state.js";

/** @import {Board} from "./board.js" */

export const dialog = find("#settings", HTMLDialogElement);
const width = find("#width", HTMLInputElement);
const height = find("#height", HTMLInputElement);
const edges = find("#edges", HTMLSelectElement);
const invasion = find("#invasion", HTMLInputElement);

/** @param {Board} board */
const organisms = (board) => populations(board).reduce((sum, count) => sum + count, 0);

function checkSize() {
  const isTooLarge = width.valueAsNumber * height.valueAsNumber > MAX_CELLS;
  height.setCustomValidity(isTooLarge ? `A world here has at most ${grouped(MAX_CELLS)} cells: 1,024 × 1,024.` : "");
}

function open() {
  width.valueAsNumber = widthOf(state.board);
  height.valueAsNumber = heightOf(state.board);
  edges.value = state.board.edges;
  invasion.checked = state.board.invasion ?? false;
  checkSize();
  dialog.showModal();
}

function apply() {
  const before = state.board;
  const board = resized(before, width.valueAsNumber, height.valueAsNumber);
  edit({ ...board, edges: edges.value, invasion: invasion.checked });
  if (widthOf(board) !== widthOf(before) || heightOf(board) !== heightOf(before)) fit();
  const lost = organisms(before) - organisms(board);
  if (lost > 0) showMessage(`Organisms cut off: ${grouped(lost)}. Undo brings them back.`);
}

export function listenToSettings() {
  button("open-settings").addEventListener("click", open);
  button("cancel").addEventListener("click", () => dialog.close());
  dialog.addEventListener("input", checkSize);
  dialog.addEventListener("submit", apply);
}
