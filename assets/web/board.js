// A world as the API gives it. A board is never altered: each change makes a new one that shares the other rows.

/** The page reads these fields of a species, and passes on whatever else it has.
 * @typedef {{label?: string, terrain?: boolean, look?: [string, string]}} Kind */
/** @typedef {{x: number, y: number}} Point */
/**
 * @typedef {object} Board
 * @property {number[][]} grid
 * @property {Kind[]} species
 * @property {string} edges
 * @property {number} seed
 * @property {bigint} generation
 * @property {bigint} [remaining]
 * @property {boolean} [invasion]
 */

export const MAX_CELLS = 1 << 20;
export const MAX_SPECIES = 255;
const DENSITY = 0.37;

/** @param {Board} board */
export const widthOf = (board) => board.grid[0].length;
/** @param {Board} board */
export const heightOf = (board) => board.grid.length;

/** @param {number} width @param {number} height @param {(x: number, y: number) => number} cellAt */
function gridOf(width, height, cellAt) {
  return Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => cellAt(x, y)));
}

/** @param {number} width @param {number} height @returns {Board} */
export function emptyBoard(width, height) {
  return { grid: gridOf(width, height, () => 0), species: [{}, {}, {}, {}], edges: "wrap", seed: 0, generation: 0n };
}

/** @param {Board} board @returns {Board} */
export function cleared(board) {
  return { ...board, grid: gridOf(widthOf(board), heightOf(board), () => 0), generation: 0n };
}

/** Each species starts on a stripe of its own; mixed together, they would starve. Terrain stays as it is.
 * @param {Board} board @returns {Board} */
export function randomised(board) {
  const isTerrain = (/** @type {number} */ cell) => board.species[cell - 1]?.terrain;
  const seeded = board.species.map((_, index) => index + 1).filter((cell) => !isTerrain(cell));
  const owner = (/** @type {number} */ x) => seeded[Math.floor((x * seeded.length) / widthOf(board))] ?? 0;
  const grid = gridOf(widthOf(board), heightOf(board), (x, y) => {
    if (isTerrain(board.grid[y][x])) return board.grid[y][x];
    return Math.random() < DENSITY ? owner(x) : 0;
  });
  return { ...board, grid, seed: crypto.getRandomValues(new Uint32Array(1))[0], generation: 0n };
}

/** Keeps the drawing centred. @param {Board} board @param {number} width @param {number} height @returns {Board} */
export function resized(board, width, height) {
  const left = Math.trunc((width - widthOf(board)) / 2);
  const top = Math.trunc((height - heightOf(board)) / 2);
  return { ...board, grid: gridOf(width, height, (x, y) => board.grid[y - top]?.[x - left] ?? 0) };
}

/** Gives back the same board if the line changes nothing.
 * @param {Board} board @param {Point} from @param {Point} to @param {number} cell @returns {Board} */
export function withLine(board, from, to, cell) {
  const grid = [...board.grid];
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y), 1);
  for (let step = 0; step <= steps; step += 1) {
    const x = Math.round(from.x + ((to.x - from.x) * step) / steps);
    const y = Math.round(from.y + ((to.y - from.y) * step) / steps);
    if ((grid[y]?.[x] ?? cell) === cell) continue;
    if (grid[y] === board.grid[y]) grid[y] = [...grid[y]];
    grid[y][x] = cell;
  }
  return grid.some((row, y) => row !== board.grid[y]) ? { ...board, grid } : board;
}

/** The number of organisms of each species. @param {Board} board */
export function populations(board) {
  const counts = Array(board.species.length + 1).fill(0);
  for (const row of board.grid) for (const cell of row) counts[cell] += 1;
  return /** @type {number[]} */ (counts.slice(1));
}
