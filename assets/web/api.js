// The server's endpoints. Every generation comes from there, since it alone knows the rules.

import { post } from "./connection.js";
import { decode, encode } from "./json.js";

/** @import {Board} from "./board.js" */

export const MAX_FILE_BYTES = 32 << 20;

/** The server's no. Its message leaves the remedy out, for the page to word. */
export class Refusal extends Error {
  /** @param {number} status @param {{error?: string, reason?: string, remedy?: string}} answer */
  constructor(status, answer) {
    super(answer.reason ?? answer.error ?? `the server answered with status ${status}`);
    this.status = status;
    this.remedy = answer.remedy;
  }
}

/** @param {string} endpoint @param {Record<string, string>} query @param {BodyInit} content */
async function call(endpoint, query, content) {
  const { status, body } = await post(`api/${endpoint}?${new URLSearchParams(query)}`, content);
  if (status === 200) return body;
  // A proxy's errors are not JSON.
  const answer = await new Response(body).json().catch(() => null);
  throw new Refusal(status, answer ?? {});
}

/** @param {Board} board @param {number} iterations */
export async function stepped(board, iterations) {
  const answer = await call("step", { iterations: String(iterations) }, encode(board));
  return decode(await answer.text()).board;
}

/** @param {BodyInit} file @param {Record<string, string>} options */
export async function read(file, options) {
  const answer = await call("run", { ...options, format: "json", iterations: "0" }, file);
  return decode(await answer.text());
}

/** @param {Board} board @param {"xml" | "rle"} format */
export function written(board, format) {
  return call("step", { format, iterations: "0" }, encode(board));
}
