// What each key does.

import { fit, zoomIn, zoomOut } from "./camera.js";
import { eraseAtCursor, moveCursor, toggleAtCursor } from "./cursor.js";
import { canvas } from "./dom.js";
import { redo, undo } from "./history.js";
import { hideMessage } from "./notices.js";
import { step, togglePlay } from "./player.js";
import { dialog } from "./settings.js";
import { pickSpecies } from "./species.js";
import { state, toggleTool, update } from "./state.js";

/** @typedef {Record<string, ((event: KeyboardEvent) => void) | undefined>} Keys */

/** @type {Keys} */
const ANYWHERE = {
  // Space never presses the button that has the focus; Enter does.
  " ": (event) => event.repeat || togglePlay(),
  ".": step,
  "+": zoomIn,
  "=": zoomIn,
  "-": zoomOut,
  f: fit,
  e: () => toggleTool("erase"),
  m: () => toggleTool("move"),
  g: () => update({ hasGrid: !state.hasGrid }),
  escape: hideMessage,
};

/** @type {Keys} */
const ARROWS = {
  arrowleft: (event) => moveCursor(-1, 0, event.shiftKey),
  arrowright: (event) => moveCursor(1, 0, event.shiftKey),
  arrowup: (event) => moveCursor(0, -1, event.shiftKey),
  arrowdown: (event) => moveCursor(0, 1, event.shiftKey),
};

/** @type {Keys} */
const ON_CANVAS = { enter: toggleAtCursor, delete: eraseAtCursor, backspace: eraseAtCursor };

/** @type {Keys} */
const WITH_CONTROL = { z: (event) => (event.shiftKey ? redo() : undo()), y: redo };

/** @param {KeyboardEvent} event */
function actionFor(event) {
  const key = event.key.toLowerCase();
  if (dialog.open || event.altKey) return undefined;
  if (event.ctrlKey || event.metaKey) return WITH_CONTROL[key];
  if (/^[1-9]$/.test(key)) return () => pickSpecies(Number(key));
  // The slider needs its arrows.
  if (event.target instanceof HTMLInputElement) return ANYWHERE[key];
  return ANYWHERE[key] ?? ARROWS[key] ?? (event.target === canvas ? ON_CANVAS[key] : undefined);
}

export function listenToKeys() {
  addEventListener("keydown", (event) => {
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    action(event);
  });
  // Firefox presses a button when Space comes up, whatever became of it going down.
  addEventListener("keyup", (event) => event.key === " " && !dialog.open && event.preventDefault());
}
