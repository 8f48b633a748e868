// Boards to and from JSON. Counts of generations go up to 2^64, which a JavaScript number would round.

/** @import {Board} from "./board.js" */

/** @typedef {{code: string, message: string}} Warning */

/** @param {string} text @returns {{board: Board, warnings: Warning[]}} */
export function decode(text) {
  const { warnings = [], ...fields } = JSON.parse(text);
  // Quotes within strings are escaped, so only a real key matches.
  const exact = (/** @type {string} */ key) => BigInt(new RegExp(`[{,]"${key}":(\\d+)`).exec(text)?.[1] ?? 0);
  return { board: { ...fields, generation: exact("generation"), remaining: exact("remaining") }, warnings };
}

/** @param {Board} board */
export function encode({ generation, remaining = 0n, ...fields }) {
  return `{"generation":${generation},"remaining":${remaining},${JSON.stringify(fields).slice(1)}`;
}
