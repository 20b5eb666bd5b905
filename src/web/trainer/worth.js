// What steps and stones are worth, as ranges of points.

import { centralSquare, pointsIn } from "jouseki/shared/points.js";
import { stonesOf } from "jouseki/trainer/steps.js";

/** @import { Value } from "jouseki/shared/value.js" */
/** @import { Points, Table } from "jouseki/trainer/course.js" */
/** @typedef {{ low: number, high: number }} Range An end that nothing limits is infinite. */
/** @typedef {{ point: string, class: number, range: Range }} Stone */

/**
 * @param {Points} points
 * @returns {Range}
 */
export function rangeOf(points) {
  if (typeof points === "number") return { low: points, high: points };
  return { low: points[0] ?? -Infinity, high: points[1] ?? Infinity };
}

/**
 * The same range for the other player.
 * @param {Range} range
 * @returns {Range}
 */
export function negated({ low, high }) {
  return { low: -high, high: -low };
}

/**
 * @param {Range} range
 * @param {number} margin
 * @returns {Value}
 */
export function valueOf({ low, high }, margin) {
  const wordFor = (/** @type {number} */ points) =>
    points > margin ? "win" : points < -margin ? "loss" : "even";
  return { at_least: wordFor(low), at_most: wordFor(high), points: [low, high] };
}

/**
 * @param {Table} table
 * @param {number} size of the board
 * @returns {Stone[]}
 */
export function stonesIn({ points, alike }, size) {
  const classes = new Map(
    alike.flatMap((group, number) => stonesOf(group).map((point) => [point, number])),
  );
  return pointsIn(centralSquare(size, Math.sqrt(points.length))).flatMap((point, index) => {
    const worth = points[index];
    if (worth === null) return [];
    return { point, class: classes.get(point) ?? alike.length + index, range: rangeOf(worth) };
  });
}

/**
 * The stone that is sure of the most.
 * @param {Stone[]} stones
 */
export function bestOf(stones) {
  return stones.reduce((best, stone) => (stone.range.low > best.range.low ? stone : best));
}

/**
 * The stone that is sure of the least, or of several such the one that can give the least.
 * @param {Stone[]} stones
 */
export function worstOf(stones) {
  const isWorse = (/** @type {Range} */ a, /** @type {Range} */ b) =>
    a.low < b.low || (a.low === b.low && a.high < b.high);
  return stones.reduce((worst, stone) => (isWorse(stone.range, worst.range) ? stone : worst));
}
