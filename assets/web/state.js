// What the page shows, and who to tell when it changes.

import { emptyBoard } from "./board.js";

/** @import {Point} from "./board.js" */

export const state = {
  board: emptyBoard(1, 1),
  isPlaying: false,
  /** The species to draw with, from 1. */
  brush: 1,
  tool: /** @type {"draw" | "erase" | "move"} */ ("draw"),
  hasGrid: true,
  /** The cell that the keyboard draws on. */
  cursor: /** @type {Point | null} */ (null),
};

/** @type {(() => void)[]} */
const watchers = [];
let isFrameDue = false;

/** Calls `watcher` in each frame that follows a change. @param {() => void} watcher */
export function watch(watcher) {
  watchers.push(watcher);
}

/** @param {Partial<typeof state>} changes */
export function update(changes = {}) {
  Object.assign(state, changes);
  // Undo and Upload may take away the brush's species or the cursor's cell.
  state.brush = Math.min(state.brush, state.board.species.length);
  if (state.cursor && state.board.grid[state.cursor.y]?.[state.cursor.x] === undefined) state.cursor = null;
  if (isFrameDue) return;
  isFrameDue = true;
  requestAnimationFrame(() => {
    isFrameDue = false;
    for (const watcher of watchers) watcher();
  });
}

/** What drawing puts in a cell. */
export const ink = () => (state.tool === "erase" ? 0 : state.brush);

/** Picks a tool, or puts it down again. @param {"erase" | "move"} tool */
export function toggleTool(tool) {
  update({ tool: state.tool === tool ? "draw" : tool });
}
