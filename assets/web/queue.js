// Work that needs the server goes one piece at a time, in the order asked for, and says why if it fails.

import { Refusal } from "./api.js";
import { showMessage } from "./notices.js";
import { update } from "./state.js";

/** The remedies that need no button, in the page's words. @type {Record<string, string>} */
const ADVICE = {
  "fewer-iterations": " Try a lower speed or a smaller world.",
  "give-size": " The desktop game opens larger worlds.",
  "allow-more-memory": " The desktop game opens larger worlds.",
};

let queue = Promise.resolve();

/** @param {string} aim What follows "Could not". @param {() => Promise<void>} work */
export function enqueue(aim, work) {
  queue = queue.then(work).catch((/** @type {Error} */ error) => {
    update({ isPlaying: false });
    if (error.name === "AbortError") return;
    const advice = error instanceof Refusal ? ADVICE[error.remedy ?? ""] : "";
    showMessage(`Could not ${aim}: ${error.message}.${advice ?? ""}`);
  });
  return queue;
}
