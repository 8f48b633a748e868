// The row of species to draw with.

import { stepped } from "./api.js";
import { populations } from "./board.js";
import { find, grouped, press } from "./dom.js";
import { edit } from "./history.js";
import { enqueue } from "./queue.js";
import { state, update } from "./state.js";

/** @import {Kind} from "./board.js" */

const list = find("#species", HTMLElement);

/** @param {number} brush */
export function pickSpecies(brush) {
  if (brush <= state.board.species.length) update({ brush, tool: "draw" });
}

/** The server checks them, and gives each its name and colour. @param {Kind[]} species */
async function described(species) {
  return (await stepped({ ...state.board, grid: [[0]], species }, 0)).species;
}

/** For the first board, which the page makes up. */
export function nameSpecies() {
  return enqueue("start", async () => {
    const species = await described(state.board.species);
    update({ board: { ...state.board, species } });
  });
}

export function addSpecies() {
  enqueue("add a species", async () => {
    const before = state.board.species;
    // Labels go in order, so the new one extends the last: a number by counting on, a word by a mark.
    const last = before.at(-1)?.label ?? String(before.length);
    const species = await described([...before, { label: /^\d+$/.test(last) ? `${BigInt(last) + 1n}` : `${last}+` }]);
    if (state.board.species !== before) return;
    edit({ ...state.board, species });
    pickSpecies(species.length);
    showSpecies();
    list.lastElementChild?.scrollIntoView({ block: "nearest" });
  });
}

export function showSpecies() {
  const counts = populations(state.board);
  // Buttons and their parts are kept, or a click would be lost to the next generation.
  while (list.children.length > counts.length) list.lastElementChild?.remove();
  while (list.children.length < counts.length) {
    const brush = list.children.length + 1;
    const button = list.appendChild(document.createElement("button"));
    button.append(document.createElement("span"), " ", document.createElement("small"));
    button.addEventListener("click", () => pickSpecies(brush));
  }
  list.querySelectorAll("button").forEach((button, index) => {
    const look = state.board.species[index].look;
    button.children[0].textContent = look?.[0] ?? "";
    button.children[1].textContent = grouped(counts[index]);
    button.style.setProperty("--color", look?.[1] ?? "transparent");
    press(button, state.tool === "draw" && index + 1 === state.brush);
  });
}
