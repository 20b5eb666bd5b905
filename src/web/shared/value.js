// How a value is shown. Each kind has its own colour and its own shape, so either one is enough.

import { html, svg } from "jouseki/shared/dom.js";

/** @typedef {"win" | "even" | "loss"} Word */
/** @typedef {Word | "safe" | "unknown"} Kind A safe step is even or better. */
/** @typedef {{ at_least: Word, at_most: Word, points: [number, number] }} Value */

export const UNLIMITED = 30000;
const LONGEST_LABEL = 9999;

/** @type {Record<Kind, string>} */
export const KIND_NAMES = {
  win: "win",
  even: "even",
  loss: "loss",
  safe: "even or better",
  unknown: "not yet known",
};

const ROUNDED_SQUARE = "M-28-40h56q12 0 12 12v56q0 12-12 12h-56q-12 0-12-12v-56q0-12 12-12z";

/** @type {Record<Kind, string>} Each fits a square of side 100 around the origin. */
const OUTLINES = {
  win: "M0-48 42-24V24L0 48-42 24V-24z",
  even: ROUNDED_SQUARE,
  safe: ROUNDED_SQUARE,
  loss: "M-30-30 30 30M30-30-30 30",
  unknown: "M-34 0a34 34 0 1 0 68 0a34 34 0 1 0-68 0",
};

/**
 * @param {Value} value
 * @returns {Kind}
 */
export function kindOf({ at_least, at_most }) {
  if (at_least === at_most) return at_least;
  return at_least === "even" ? "safe" : "unknown";
}

/**
 * A value in words, such as "even or worse".
 * @param {Value} value
 */
export function wordsOf(value) {
  const isBounded = value.at_least === "loss" && value.at_most === "even";
  return isBounded ? "even or worse" : KIND_NAMES[kindOf(value)];
}

/**
 * Points with their sign, in at most five characters.
 * @param {number} points
 */
export function signed(points) {
  const size = Math.abs(points);
  const digits = size > LONGEST_LABEL ? `${Math.round(size / 1000)}k` : size;
  return `${points > 0 ? "+" : points < 0 ? "−" : ""}${digits}`;
}

/**
 * A value's points, short enough for the board. Of a range it has the end that says most.
 * @param {Value} value
 */
export function labelOf({ at_least, points: [low, high] }) {
  if (low === high) return signed(low);
  if (at_least !== "loss") return `≥${signed(low)}`;
  return high < UNLIMITED ? `≤${signed(high)}` : "";
}

/** @param {Kind} kind */
export function shapeOf(kind) {
  return svg("path", { class: `shape ${kind}`, d: OUTLINES[kind] });
}

/**
 * A kind's shape, at the size of a letter.
 * @param {Kind} kind
 */
export function iconOf(kind) {
  const frame = { class: "icon", viewBox: "-50 -50 100 100", "aria-hidden": "true" };
  return svg("svg", frame, shapeOf(kind));
}

/**
 * Some text in a kind's colour, after its shape.
 * @param {Kind} kind
 * @param {string} text
 */
export function badge(kind, text) {
  return html("span", { class: `badge ${kind}` }, iconOf(kind), text);
}
