// Starts the page: with the board that was left here, paused, or else with a random one, playing.

import { emptyBoard, randomised } from "./board.js";
import { clamp } from "./camera.js";
import { listenToControls, showControls } from "./controls.js";
import { canvas } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { paint } from "./painter.js";
import { keepPlaying } from "./player.js";
import { listenToPointers } from "./pointers.js";
import { listenToSettings } from "./settings.js";
import { nameSpecies, showSpecies } from "./species.js";
import { state, update, watch } from "./state.js";
import { keepSaving, restore } from "./storage.js";

/** A small screen gets fewer cells, so that a finger can hit one. */
function firstBoard() {
  const cells = (/** @type {number} */ pixels, /** @type {number} */ most) => clamp(Math.floor(pixels / 9), 16, most);
  return randomised(emptyBoard(cells(canvas.clientWidth, 96), cells(canvas.clientHeight, 54)));
}

if (!restore()) update({ board: firstBoard(), isPlaying: true });
if (!state.board.species[0].look) nameSpecies();

watch(showControls);
watch(showSpecies);
watch(paint);
new ResizeObserver(() => update()).observe(canvas);
listenToControls();
listenToSettings();
listenToPointers();
listenToKeys();
keepSaving();
keepPlaying();
