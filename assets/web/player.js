// Playing and stepping. An answer is shown only if the board that it came from is still there.

import { stepped } from "./api.js";
import { find } from "./dom.js";
import { evolve, isStroking } from "./history.js";
import { hideMessage } from "./notices.js";
import { enqueue } from "./queue.js";
import { state, update } from "./state.js";

const SPEEDS = [1, 2, 4, 8, 12, 30, 60, 300, 3000];
const FRAME_RATE = 60;
const IDLE_DELAY = 50;

export const slider = find("#speed", HTMLInputElement);
/** In generations a second. */
export const speed = () => SPEEDS[slider.valueAsNumber];

/** @param {number} iterations @param {() => boolean} isWanted Asked before the request, and after it. */
function advance(iterations, isWanted) {
  return enqueue("go on", async () => {
    if (!isWanted()) return;
    const asked = state.board;
    const next = await stepped(asked, iterations);
    if (isWanted() && state.board === asked && !isStroking()) evolve(next);
  });
}

export function togglePlay() {
  hideMessage();
  update({ isPlaying: !state.isPlaying });
}

export function step() {
  hideMessage();
  update({ isPlaying: false });
  advance(1, () => true);
}

export async function keepPlaying() {
  const isWanted = () => state.isPlaying && !isStroking();
  const iterations = Math.ceil(speed() / FRAME_RATE);
  const delay = isWanted() ? (1000 * iterations) / speed() : IDLE_DELAY;
  const pause = new Promise((resolve) => setTimeout(resolve, delay));
  if (isWanted()) await advance(iterations, isWanted);
  await pause;
  // A hidden page gets no frames, and so rests.
  requestAnimationFrame(keepPlaying);
}
