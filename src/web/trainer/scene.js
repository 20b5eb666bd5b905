// What the board shows of a round. Values appear only once the question has had an answer.

import { mirrorsOf, openPoints } from "jouseki/shared/offer.js";
import { kindOf, labelOf } from "jouseki/shared/value.js";
import { stonesOf } from "jouseki/trainer/steps.js";
import { valueOf } from "jouseki/trainer/worth.js";

/** @import { Mark, Scene } from "jouseki/shared/board.js" */
/** @import { Course } from "jouseki/trainer/course.js" */
/** @import { Answer, Round } from "jouseki/trainer/round.js" */

/**
 * Whether the values of the stones have a part in the verdict.
 * @param {Answer} answer
 */
function isAboutStones({ question, step }) {
  return stonesOf(`${question.expected} ${step ?? ""}`).length > 0;
}

/**
 * The stones that do not lose, but are not right either, apart from those that the pupil chose.
 * @param {Answer} answer
 * @param {number} margin
 */
function tooWeak({ question, step }, margin) {
  const chosen = stonesOf(step ?? "");
  return question.stones
    .filter(({ range }) => range.low >= -margin && range.high < question.bar)
    .flatMap(({ point }) => (chosen.includes(point) ? [] : point));
}

/**
 * Most stones lose or have no score, so those say so only if they are in question.
 * @param {Answer} answer
 * @param {number} margin
 * @returns {Mark[]}
 */
function marksOf({ question, step }, margin) {
  const expected = stonesOf(question.expected);
  const chosen = stonesOf(step ?? "");
  return question.stones.flatMap(({ point, range }) => {
    const value = valueOf(range, margin);
    const kind = kindOf(value);
    const isInQuestion = chosen.includes(point) || question.choice?.action === "pick";
    if (kind === "unknown" && !isInQuestion) return [];
    const label = kind !== "loss" || isInQuestion ? labelOf(value) : "";
    return { point, kind, label, best: expected.includes(point) };
  });
}

/**
 * The board after some steps that were not played. Only an offer that ends them stays in view,
 * and an offer of a single stone is played at once.
 * @param {Course} course
 * @param {string[]} stones on the board
 * @param {string[]} steps
 * @returns {Scene}
 */
export function sceneAfter({ size }, stones, steps) {
  const isOffer = (/** @type {string} */ step) => stonesOf(step).length > 1;
  const played = steps.filter((step) => !isOffer(step)).flatMap(stonesOf);
  const offered = steps.slice(-1).filter(isOffer).flatMap(stonesOf);
  return { size, stones: [...stones, ...played], offered };
}

/**
 * @param {Course} course
 * @param {Round} round
 * @param {string[]} selected the stones that the pupil has chosen
 * @returns {Scene}
 */
export function sceneOf({ size, margin }, round, selected) {
  const { stones, offered, question, answer } = round;
  if (!question?.choice) return { size, stones };
  const { action, count, square } = question.choice;
  /** @type {Scene} */
  const scene = { size, stones, square, offered, selected };
  if (action !== "offer") scene.open = question.stones.map(({ point }) => point);
  if (round.takesOffer) {
    scene.open = openPoints(question.stones, selected, count);
    scene.disabled = mirrorsOf(question.stones, selected);
  }
  if (!answer || !round.isRevealed || !isAboutStones(answer)) return scene;
  scene.marks = marksOf(answer, margin);
  if (action === "pick") return scene;
  // A zoomed board makes room for offered stones, so it shows all of the repertoire's.
  scene.offered = stonesOf(question.expected);
  scene.disabled = [...(scene.disabled ?? []), ...tooWeak(answer, margin)];
  return scene;
}
