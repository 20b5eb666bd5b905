// Steps as words, and the eight ways in which a board can be turned or reflected.

import { placeOf, pointAt } from "jouseki/shared/points.js";

/** @import { Symmetry } from "jouseki/trainer/course.js" */
/** @typedef {"place" | "swap" | "keep" | "declare" | "offer" | "pick"} Action */

const POINT = /\b[a-o]\d+\b/g;

/** @type {Symmetry[]} */
const SYMMETRIES = [0, 1, 2, 3, 4, 5, 6, 7];

/**
 * @param {string} step
 * @returns {string[]}
 */
export function stonesOf(step) {
  return step.match(POINT) ?? [];
}

/** @param {string} step */
export function actionOf(step) {
  const [word] = step.split(" ");
  return /** @type {Action} */ (stonesOf(word).length > 0 ? "place" : word);
}

/**
 * @param {"place" | "offer" | "pick"} action
 * @param {string[]} stones
 */
export function stepWith(action, stones) {
  return (action === "place" ? stones : [action, ...stones]).join(" ");
}

/**
 * How many lines a point is from the centre.
 * @param {string} point
 * @param {number} size of the board
 */
export function ringOf(point, size) {
  const { x, y } = placeOf(point);
  const centre = (size - 1) / 2;
  return Math.max(Math.abs(x - centre), Math.abs(y - centre));
}

/** A symmetry of a board of some size. */
export class Orientation {
  #size;
  #symmetry;

  /**
   * @param {number} size
   * @param {Symmetry} symmetry
   */
  constructor(size, symmetry) {
    this.#size = size;
    this.#symmetry = symmetry;
  }

  /**
   * The same words, with each point turned.
   * @param {string} text
   */
  turn(text) {
    return text.replace(POINT, (point) => {
      let { x, y } = placeOf(point);
      if (this.#symmetry % 2 === 1) [x, y] = [y, x];
      for (let left = this.#symmetry >> 1; left > 0; left--) [x, y] = [y, this.#size - 1 - x];
      return pointAt({ x, y });
    });
  }

  /**
   * The orientation that turns by another first, and then by this one.
   * @param {Orientation} first
   */
  after(first) {
    // The point b1 is on no axis, so its image tells the symmetries apart.
    const image = this.turn(first.turn("b1"));
    return orientations(this.#size).filter((other) => other.turn("b1") === image)[0];
  }
}

/** @param {number} size of the board */
function orientations(size) {
  return SYMMETRIES.map((symmetry) => new Orientation(size, symmetry));
}

/**
 * An orientation that turns one position into another, if they are mirror images.
 * @param {string[]} from stones in the order of play
 * @param {string[]} to
 * @param {number} size of the board
 */
export function mirrorBetween(from, to, size) {
  return orientations(size).find((orientation) =>
    from.every((point, index) => to.indexOf(orientation.turn(point)) % 2 === index % 2),
  );
}
