// Gets a request through to a server that may be slow, stopped or just back, and says which meanwhile.

import { hideConnection, showConnection } from "./notices.js";

const PATIENCE = 2000;
const RETRY_DELAY = 500;
const MAX_TRIES = 3;

/** @param {AbortSignal} signal */
async function isUp(signal) {
  const answer = await fetch(".", { method: "HEAD", cache: "no-store", signal }).catch(() => null);
  signal.throwIfAborted();
  return answer !== null;
}

/** The API keeps nothing, so a request can safely be sent again.
 * @param {string} path @param {BodyInit} body */
export async function post(path, body) {
  const control = new AbortController();
  const signal = control.signal;
  const giveUp = { label: "Stop waiting", action: () => control.abort() };
  const slow = setTimeout(() => showConnection("Waiting for the server to answer…", giveUp), PATIENCE);
  try {
    for (let tries = 0; tries < MAX_TRIES; tries += 1) {
      try {
        const response = await fetch(path, { method: "POST", body, signal });
        return { status: response.status, body: await response.blob() };
      } catch {
        if (await isUp(signal)) continue;
      }
      clearTimeout(slow);
      showConnection("The server has stopped. Start “kindred serve” again, and this page will carry on.");
      while (!(await isUp(signal))) await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY));
    }
    throw new Error("the connection to the server keeps breaking");
  } finally {
    clearTimeout(slow);
    hideConnection();
  }
}
