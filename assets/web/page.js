// Draws a world and takes the player's input. Every generation comes from the server, which alone knows the rules.

/** @typedef {{label?: string, look?: [string, string]}} Kind */
/** @typedef {{grid: number[][], species: Kind[], edges: string, seed: number, generation: number, invasion?: boolean}} Board */

const SPEEDS = [1, 2, 4, 8, 12, 30, 60, 300, 3000];
const MAX_SPECIES = 255;

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 */
function find(selector, type) {
  const element = document.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`The page has no ${selector}`);
}

const canvas = find("canvas", HTMLCanvasElement);
const speed = find("#speed", HTMLInputElement);
const edges = find("#edges", HTMLSelectElement);
const invasion = find("#invasion", HTMLInputElement);
const file = find("#file", HTMLInputElement);

/** @param {number} width @param {number} height @returns {number[][]} */
const emptyGrid = (width, height) => Array.from({ length: height }, () => Array(width).fill(0));

/** @type {Board} */
let board = { grid: emptyGrid(96, 54), species: [{}, {}, {}, {}], edges: "wrap", seed: 0, generation: 0 };
/** Counts the changes made here, so that an answer to an older board is dropped rather than undoing them. */
let edits = 0;
let brush = 1;
let isPlaying = false;
/** @type {{x: number, y: number, cell: number} | null} */
let stroke = null;
/** Requests go one at a time, in order. */
let queue = Promise.resolve();

/** @param {string} selector @param {string} text */
function write(selector, text) {
  find(selector, HTMLElement).textContent = text;
}

function draw() {
  const [width, height] = [board.grid[0].length, board.grid.length];
  const room = find("main", HTMLElement).getBoundingClientRect();
  const fit = Math.min(room.width / width, room.height / height) * devicePixelRatio;
  const side = Math.max(1, Math.floor(fit));
  [canvas.width, canvas.height] = [width * side, height * side];
  canvas.style.width = `${(width * Math.min(side, fit)) / devicePixelRatio}px`;
  const context = canvas.getContext("2d");
  if (!context) return;
  context.fillStyle = "#0b0f19";
  context.fillRect(0, 0, canvas.width, canvas.height);
  const counts = board.species.map(() => 0);
  const filled = side > 4 ? side - 1 : side;
  board.grid.forEach((row, y) =>
    row.forEach((cell, x) => {
      if (cell === 0) return;
      counts[cell - 1] += 1;
      context.fillStyle = board.species[cell - 1].look?.[1] ?? "white";
      context.fillRect(x * side, y * side, filled, filled);
    }),
  );
  drawSpecies(counts);
  write("#generation", `Generation ${board.generation.toLocaleString("en")}`);
  write("#speed-name", `${SPEEDS[speed.valueAsNumber]} gen/s`);
  write("#play", isPlaying ? "Pause" : "Play");
  [edges.value, invasion.checked] = [board.edges, board.invasion ?? false];
}

/** @param {number[]} counts */
function drawSpecies(counts) {
  // Buttons are kept, or a click would be lost to the next generation.
  const list = find("#species", HTMLElement);
  while (list.children.length > counts.length) list.lastElementChild?.remove();
  while (list.children.length < counts.length) {
    const number = list.children.length + 1;
    list.appendChild(document.createElement("button")).addEventListener("click", () => {
      brush = number;
      draw();
    });
  }
  list.querySelectorAll("button").forEach((button, index) => {
    const [name, color] = board.species[index].look ?? ["", "white"];
    button.textContent = `${name} ${counts[index].toLocaleString("en")}`;
    button.style.setProperty("--color", color);
    button.setAttribute("aria-pressed", String(index + 1 === brush));
  });
}

/** @param {string} path @param {BodyInit} body */
async function post(path, body) {
  const response = await fetch(path, { method: "POST", body });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/** Does some work after all that was asked before, and shows why if it fails. @param {() => Promise<void>} work */
function enqueue(work) {
  queue = queue.then(work).catch((/** @type {Error} */ error) => {
    isPlaying = false;
    write("#message", error.message);
  });
  return queue.then(draw);
}

/** @param {number} iterations */
function advance(iterations) {
  return enqueue(async () => {
    const asked = edits;
    const next = await (await post("api/step", JSON.stringify({ ...board, iterations }))).json();
    if (asked === edits) board = next;
    else board.species = next.species.concat(board.species.slice(next.species.length));
  });
}

/** @param {() => void} change */
function edit(change) {
  change();
  edits += 1;
  write("#message", "");
  draw();
}

async function play() {
  const rate = SPEEDS[speed.valueAsNumber];
  const iterations = Math.ceil(rate / 60);
  const pause = new Promise((resolve) => setTimeout(resolve, isPlaying ? (1000 * iterations) / rate : 50));
  await Promise.all([pause, isPlaying && !stroke && advance(iterations)]);
  requestAnimationFrame(play);
}

/** Each species starts on a stripe of its own; mixed together, they would starve. */
function randomise() {
  const owner = (/** @type {number} */ x) => 1 + Math.floor((x * board.species.length) / board.grid[0].length);
  board.grid = board.grid.map((row) => row.map((_, x) => (Math.random() < 0.37 ? owner(x) : 0)));
  [board.seed, board.generation] = [crypto.getRandomValues(new Uint32Array(1))[0], 0];
}

/** Paints from the stroke's last cell to the pointer's. @param {PointerEvent} event */
function paint(event) {
  const box = canvas.getBoundingClientRect();
  const x = Math.floor(((event.clientX - box.left) / box.width) * board.grid[0].length);
  const y = Math.floor(((event.clientY - box.top) / box.height) * board.grid.length);
  const from = stroke ?? { x, y, cell: event.button === 2 || event.shiftKey ? 0 : brush };
  const steps = Math.max(Math.abs(x - from.x), Math.abs(y - from.y), 1);
  stroke = { ...from, x, y };
  edit(() => {
    for (let step = 0; step <= steps; step += 1) {
      const row = board.grid[Math.round(from.y + ((y - from.y) * step) / steps)];
      const column = Math.round(from.x + ((x - from.x) * step) / steps);
      if (row?.[column] !== undefined) row[column] = from.cell;
    }
  });
}

async function upload() {
  const chosen = file.files?.[0];
  if (!chosen) return;
  file.value = "";
  const opened = await (await post("api/run?format=json&iterations=0", chosen)).json();
  [brush, isPlaying] = [1, false];
  edit(() => (board = opened));
}

async function download() {
  const xml = await (await post("api/step?format=xml&iterations=0", JSON.stringify(board))).blob();
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(xml), download: "world.xml" });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function addSpecies() {
  if (board.species.length === MAX_SPECIES) return;
  // Labels go in order, so the new one extends the last: a number by counting on, a word by a mark.
  const last = board.species.at(-1)?.label ?? "0";
  edit(() => (brush = board.species.push({ label: /^\d+$/.test(last) ? String(BigInt(last) + 1n) : `${last}+` })));
  advance(0);
}

/** @type {Record<string, () => void>} */
const buttons = {
  play: () => {
    isPlaying = !isPlaying;
    draw();
  },
  step: () => {
    isPlaying = false;
    advance(1);
  },
  randomise: () => edit(randomise),
  clear: () => {
    isPlaying = false;
    edit(() => Object.assign(board, { grid: emptyGrid(board.grid[0].length, board.grid.length), generation: 0 }));
  },
  add: addSpecies,
  upload: () => file.click(),
  download: () => enqueue(download),
};
for (const [id, action] of Object.entries(buttons)) find(`#${id}`, HTMLElement).addEventListener("click", action);

canvas.addEventListener("pointerdown", (event) => {
  canvas.setPointerCapture(event.pointerId);
  paint(event);
});
canvas.addEventListener("pointermove", (event) => stroke && paint(event));
canvas.addEventListener("lostpointercapture", () => (stroke = null));
canvas.addEventListener("contextmenu", (event) => event.preventDefault());
speed.addEventListener("input", draw);
edges.addEventListener("change", () => edit(() => (board.edges = edges.value)));
invasion.addEventListener("change", () => edit(() => (board.invasion = invasion.checked)));
file.addEventListener("change", () => enqueue(upload));
addEventListener("resize", draw);
addEventListener("keydown", (event) => {
  if (event.key === " " && event.target === document.body) buttons.play();
  if (event.key === ".") buttons.step();
});

randomise();
isPlaying = true;
advance(0).then(play);
