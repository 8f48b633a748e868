// Words for the player, over the board: one notice about the server, and one about the last thing asked for.

import { find } from "./dom.js";

/** @typedef {{label: string, action: () => void}} Offer */

const connection = find("#connection", HTMLElement);
const message = find("#message", HTMLElement);

/** @param {HTMLElement} notice @param {string} text @param {Offer[]} offers */
function show(notice, text, offers) {
  const buttons = offers.map(({ label, action }) => {
    const button = Object.assign(document.createElement("button"), { textContent: label });
    button.addEventListener("click", () => {
      notice.hidden = true;
      action();
    });
    return button;
  });
  notice.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }), ...buttons);
  notice.hidden = false;
}

/** @param {string} text @param {Offer} [offer] */
export function showMessage(text, offer) {
  show(message, text, [...(offer ? [offer] : []), { label: "Close", action: hideMessage }]);
  if (offer) message.querySelector("button")?.classList.add("primary");
}

export function hideMessage() {
  message.hidden = true;
}

/** @param {string} text @param {Offer} [offer] */
export function showConnection(text, offer) {
  show(connection, text, offer ? [offer] : []);
}

export function hideConnection() {
  connection.hidden = true;
}
