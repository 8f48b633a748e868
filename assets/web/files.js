// Upload and Download.

import { MAX_FILE_BYTES, Refusal, read, written } from "./api.js";
import { fit } from "./camera.js";
import { edit } from "./history.js";
import { hideMessage, showMessage } from "./notices.js";
import { enqueue } from "./queue.js";
import { state, update } from "./state.js";

/** @import {Board} from "./board.js" */
/** @import {Warning} from "./json.js" */

/** How the page can carry out a remedy. @param {Refusal} refusal */
function cureFor({ remedy, status }) {
  if (remedy === "count-from-one") return { label: "Count from 1", option: "origin", value: "1" };
  if (remedy !== "give-size") return null;
  if (status === 413) return { label: "Open at 1,024 × 1,024", option: "size", value: "1024x1024" };
  return { label: "Fit the world to it", option: "size", value: "fit" };
}

/** @param {string} name @param {Board} board @param {Warning[]} warnings */
function open(name, board, warnings) {
  edit(board);
  update({ isPlaying: false, brush: 1 });
  fit();
  if (warnings.length > 0) showMessage([`Opened ${name}, but:`, ...warnings.map(({ message }) => message)].join("\n"));
}

/** @param {File} file @param {Record<string, string>} options */
export function upload(file, options = {}) {
  hideMessage();
  update({ isPlaying: false });
  enqueue(`open ${file.name}`, async () => {
    if (file.size > MAX_FILE_BYTES) throw new Error("it is larger than 32 MiB. As RLE, or gzipped, it may fit");
    try {
      // Read first, so that an unreadable file is not taken for a broken connection.
      const { board, warnings } = await read(await file.arrayBuffer(), options);
      const others = warnings.filter(({ code }) => code !== "cut-short");
      const action = () => open(file.name, board, others);
      if (others.length === warnings.length) action();
      else showMessage(`${file.name} seems cut short, so cells may be missing.`, { label: "Open anyway", action });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const cure = cureFor(error);
      if (!cure || cure.option in options) throw error;
      const action = () => upload(file, { ...options, [cure.option]: cure.value });
      showMessage(`Could not open ${file.name}: ${error.message}.`, { label: cure.label, action });
    }
  });
}

/** @param {Blob} content @param {string} name */
function save(content, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function download() {
  hideMessage();
  enqueue("download the world", async () => {
    const board = state.board;
    const xml = await written(board, "xml").catch((error) => {
      if (error instanceof Refusal && error.status === 413) return null;
      throw error;
    });
    if (xml && xml.size <= MAX_FILE_BYTES) return save(xml, "world.xml");
    save(await written(board, "rle"), "world.rle");
    showMessage("Saved as world.rle, which loses nothing. As XML it would be too large to upload again.");
  });
}
