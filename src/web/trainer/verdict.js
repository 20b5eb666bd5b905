// What the pupil is told about an answer: what it is worth beside the repertoire's step, and why.

import { html } from "jouseki/shared/dom.js";
import { counted } from "jouseki/shared/numbers.js";
import { badge, kindOf, signed } from "jouseki/shared/value.js";
import { actionOf } from "jouseki/trainer/steps.js";
import { ALL, deeds, shortened } from "jouseki/trainer/words.js";
import { valueOf } from "jouseki/trainer/worth.js";

/** @import { Course } from "jouseki/trainer/course.js" */
/** @import { Question } from "jouseki/trainer/question.js" */
/** @import { Answer } from "jouseki/trainer/round.js" */
/** @import { Range } from "jouseki/trainer/worth.js" */

const OPENING_STONES = 3;

const HEADINGS = {
  expected: "✓ Right",
  better: "✓ That is better",
  good: "✓ That is good too",
  unsure: "The scores do not settle that",
  wrong: "✗ A miss",
  shown: "This is the step to learn",
};

/** @param {Range} range */
function pointsText({ low, high }) {
  if (low === high) return signed(low);
  if (high === Infinity) return `at least ${signed(low)}`;
  return low === -Infinity ? `at most ${signed(high)}` : `${signed(low)} to ${signed(high)}`;
}

/**
 * Such as "even +12", in its colour.
 * @param {Range} range
 * @param {number} margin
 */
export function worthBadge(range, margin) {
  const kind = kindOf(valueOf(range, margin));
  if (range.low === -Infinity && range.high === Infinity) return badge(kind, "not evaluated");
  const points = pointsText(range);
  if (kind === "unknown" || kind === "safe") return badge(kind, points);
  return badge(kind, range.low === range.high ? `${kind} ${points}` : `${kind}, ${points}`);
}

/**
 * What the pupil is sure of in the end, such as "a win (+261)".
 * @param {number} points
 * @param {number} margin
 */
export function outcomeBadge(points, margin) {
  const isWin = points > margin;
  return badge(isWin ? "win" : "even", `${isWin ? "a win" : "an even game"} (${signed(points)})`);
}

/**
 * @param {Question} question
 * @param {string} step a wrong one
 */
function refutationOf(question, step) {
  const { own, theirs } = question.refutationOf(step);
  const others = question.shortStonesOf(step).slice(1);
  const sentences = [
    own.length > 0 && `At best you then ${deeds(own.map(shortened))}.`,
    theirs.length > 0 && `They would ${deeds(theirs.map(shortened))}.`,
    others.length > 0 &&
      `Also, ${ALL.format(others)} ${others.length > 1 ? "fall" : "falls"} short.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * Why the repertoire does without a step.
 * @param {Question} question
 * @param {string} step a better one
 * @param {Course} course
 */
function excuseFor(question, step, { steered_to }) {
  if (question.isUnscored(step)) {
    return "But its lines have not been scored well enough for the repertoire to teach them.";
  }
  if (steered_to !== null && question.position.length < OPENING_STONES) {
    return `But the repertoire steers to ${steered_to} where it can, or else keeps what you learn small.`;
  }
  return "The repertoire gives that up to have less to learn.";
}

/**
 * @param {Question} question
 * @param {string} step a wrong one
 * @param {number} margin
 */
function faultOf(question, step, margin) {
  if (question.worthOf(step).high < -margin) return "That loses.";
  if (question.bar > margin) return "That lets a win slip.";
  return `That gives up too much, as a good step has at least ${signed(question.bar)}.`;
}

/**
 * @param {Answer} answer
 * @param {Course} course
 */
function reasonOf({ question, step, grade }, course) {
  if (step === null) return null;
  if (grade === "better") {
    const gain = counted(
      question.worthOf(step).low - question.worthOf(question.expected).low,
      "point",
    );
    const excuse = excuseFor(question, step, course);
    return `Yours is sure of ${gain} more. ${excuse} Play goes on with the repertoire’s step.`;
  }
  if (grade === "good") return "Play goes on with the repertoire’s step.";
  if (grade === "wrong") {
    return `${faultOf(question, step, course.margin)} ${refutationOf(question, step)}`;
  }
  const open = question.stonesOf(step).filter(({ range }) => range.low < question.bar);
  const what = actionOf(step) === "offer" ? ALL.format(open.map(({ point }) => point)) : "it";
  const how = question.worthOf(step).low === -Infinity ? "" : " closely enough";
  return `It may be as good, but nobody has evaluated ${what}${how}.`;
}

/**
 * @param {Answer} answer
 * @param {Course} course
 */
export function verdictOf(answer, course) {
  const { question, step, grade, isFirst } = answer;
  const row = (/** @type {Node} */ who, /** @type {string} */ taken) =>
    html(
      "div",
      { class: "compared" },
      who,
      html("b", {}, shortened(taken)),
      worthBadge(question.worthOf(taken), course.margin),
    );
  const quietly = (/** @type {string} */ text) => html("span", { class: "muted" }, text);
  const frame = { class: "verdict", "data-grade": grade };
  const heading = html("strong", {}, HEADINGS[grade]);
  if (step !== null && grade === "expected") {
    return html("div", frame, row(isFirst ? heading : quietly("Repertoire"), step));
  }
  const reason = reasonOf(answer, course);
  return html(
    "div",
    frame,
    heading,
    step !== null && row(quietly("You"), step),
    row(quietly("Repertoire"), question.expected),
    reason !== null && html("p", {}, reason),
  );
}
