// Small pieces that several panels show.

import { html } from "jouseki/shared/dom.js";
import { badge, kindOf, wordsOf } from "jouseki/shared/value.js";

/** @import { Colour, LibraryMarks, Value, View } from "jouseki/explorer/answers.js" */

/** @param {Colour} colour */
export function disc(colour) {
  return html("span", { class: `disc ${colour}`, role: "img", "aria-label": colour });
}

/**
 * A value's points with a true minus sign, or nothing if they may be any.
 * @param {Pick<Value, "points_text">} value
 */
export function pointsOf({ points_text }) {
  return points_text === "?" ? "" : points_text.replaceAll("-", "−");
}

/**
 * Whether anything at all is known of a value.
 * @param {Value} value
 */
export function isKnown(value) {
  return pointsOf(value) !== "";
}

/**
 * A value in words and points, such as "even +34" or "win, at least +101".
 * @param {Value} value
 */
export function textOf(value) {
  const [low, high] = value.points;
  return [wordsOf(value), pointsOf(value)].filter(Boolean).join(low === high ? " " : ", ");
}

/** @param {Value} value */
export function valueOf(value) {
  return badge(kindOf(value), textOf(value));
}

/**
 * Whether a position's value is not known, and no engine will find it.
 * @param {View} view
 */
export function lacksScores({ value, engine }) {
  return value === null && engine === null;
}

/** @param {View} view */
export function scoresNote({ scores }) {
  return html("p", { id: "scores", class: "muted" }, scores);
}

/** @param {LibraryMarks} marks */
export function libraryTags({ known, to_learn }) {
  return [
    !!known && html("span", { class: "tag known", title: "In your library" }, "✓"),
    !!to_learn && html("span", { class: "tag hole" }, `${to_learn} to learn`),
  ];
}

/**
 * A message that something went wrong, and what may be done about it.
 * @param {string} message
 * @param {Node[]} remedies
 */
export function alertOf(message, ...remedies) {
  return html("div", { class: "alert", role: "alert" }, html("p", {}, message), ...remedies);
}

/**
 * A message that some of a file could not be read.
 * @param {string} message
 */
export function warningOf(message) {
  return html("p", { class: "warning small", role: "status" }, message);
}

/** What to expect of a search for which the engine has to score many positions. */
export function longSearchNote() {
  const text = `This can take minutes. Every score is kept, so you can go back to the board
    meanwhile, and the search will go on when you return.`;
  return html("p", { class: "muted small" }, text);
}

/** @param {string} text */
export function working(text) {
  return html("p", { class: "working muted" }, text);
}
