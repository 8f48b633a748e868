// The buttons around the board: what each does, and how each looks now.

import { MAX_SPECIES, cleared, heightOf, randomised, widthOf } from "./board.js";
import { fit, zoomIn, zoomOut } from "./camera.js";
import { describeCursor } from "./cursor.js";
import { button, canvas, find, grouped, press, write } from "./dom.js";
import { download, upload } from "./files.js";
import { edit, future, past, redo, undo } from "./history.js";
import { slider, speed, step, togglePlay } from "./player.js";
import { addSpecies } from "./species.js";
import { state, toggleTool, update } from "./state.js";

const picker = find("#file", HTMLInputElement);

/** @type {Record<string, () => void>} */
const ACTIONS = {
  play: togglePlay,
  step,
  randomise: () => edit(randomised(state.board)),
  clear: () => {
    edit(cleared(state.board));
    update({ isPlaying: false });
  },
  undo,
  redo,
  add: addSpecies,
  eraser: () => toggleTool("erase"),
  move: () => toggleTool("move"),
  "zoom-in": zoomIn,
  "zoom-out": zoomOut,
  fit,
  grid: () => update({ hasGrid: !state.hasGrid }),
  upload: () => picker.click(),
  download,
};

export function listenToControls() {
  for (const id of Object.keys(ACTIONS)) button(id).addEventListener("click", ACTIONS[id]);
  slider.addEventListener("input", () => update());
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    // Or choosing the same file again would be no change.
    picker.value = "";
    if (file) upload(file);
  });
}

export function showControls() {
  write("play", state.isPlaying ? "Pause" : "Play");
  write("speed-name", `${grouped(speed())} gen/s`);
  write("generation", `Generation ${grouped(state.board.generation)}`);
  write("open-settings", `${widthOf(state.board)} × ${heightOf(state.board)}`);
  write("cursor", describeCursor());
  press(button("eraser"), state.tool === "erase");
  press(button("move"), state.tool === "move");
  press(button("grid"), state.hasGrid);
  button("undo").disabled = past.length === 0;
  button("redo").disabled = future.length === 0;
  button("add").disabled = state.board.species.length >= MAX_SPECIES;
  canvas.classList.toggle("moving", state.tool === "move");
}
