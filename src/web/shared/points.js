// The points of a board. A point's name is a column's letter and a row's number, such as "h8".

/** @typedef {{ x: number, y: number }} Place Both count from 0, at the bottom left. */
/** @typedef {{ x: number, y: number, side: number }} Square It starts at its bottom left point. */

const LETTERS = "abcdefghijklmno";

/** @param {number} x */
export function columnName(x) {
  return LETTERS[x];
}

/** @param {Place} place */
export function pointAt({ x, y }) {
  return `${columnName(x)}${y + 1}`;
}

/**
 * @param {string} point
 * @returns {Place}
 */
export function placeOf(point) {
  return { x: LETTERS.indexOf(point[0]), y: Number(point.slice(1)) - 1 };
}

/**
 * @param {number} size of the board
 * @param {number} side
 * @returns {Square}
 */
export function centralSquare(size, side) {
  return { x: (size - side) / 2, y: (size - side) / 2, side };
}

/**
 * The points of a square, in the order of reading.
 * @param {Square} square
 */
export function pointsIn({ x, y, side }) {
  return Array.from({ length: side * side }, (_, index) =>
    pointAt({ x: x + (index % side), y: y + side - 1 - Math.floor(index / side) }),
  );
}

/**
 * A block of nine points of the board that holds a point and its neighbours.
 * @param {number} size of the board
 * @param {string} point
 */
export function pointsAround(size, point) {
  const { x, y } = placeOf(point);
  const start = (/** @type {number} */ line) => Math.max(0, Math.min(line - 1, size - 3));
  return pointsIn({ x: start(x), y: start(y), side: 3 });
}

/**
 * The smallest square of the board that holds some points and has at least a given side. It is as
 * near the centre as it can be.
 * @param {number} size of the board
 * @param {string[]} points
 * @param {number} least
 * @returns {Square}
 */
export function squareAround(size, points, least) {
  const xs = points.map((point) => placeOf(point).x);
  const ys = points.map((point) => placeOf(point).y);
  const extent = (/** @type {number[]} */ all) => Math.max(...all) - Math.min(...all) + 1;
  const side = Math.min(size, Math.max(least, extent(xs), extent(ys)));
  const start = (/** @type {number[]} */ all) =>
    Math.min(...all, Math.max(Math.floor((size - side) / 2), Math.max(...all) - side + 1));
  return { x: start(xs), y: start(ys), side };
}

/**
 * The colour of a stone, by its place in the order of play.
 * @param {number} index from 0
 */
export function colourOf(index) {
  return index % 2 === 0 ? "black" : "white";
}

/** @param {"black" | "white"} colour */
export function otherColour(colour) {
  return colour === "black" ? "white" : "black";
}
