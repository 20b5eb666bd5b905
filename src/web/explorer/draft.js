// A decision in the making: what the points of the board stand for, and the stones of an offer.

import { isKnown, textOf } from "jouseki/explorer/parts.js";
import { mirrorsOf, openPoints, toggled } from "jouseki/shared/offer.js";
import { kindOf, labelOf } from "jouseki/shared/value.js";

/** @import { Choice, Stone, View } from "jouseki/explorer/answers.js" */
/** @import { Mark, Scene } from "jouseki/shared/board.js" */

/** A losing stone is faint unless it is among so many of the best. */
const LEADING_CLASSES = 16;

/**
 * The best of the view's steps that start a choice.
 * @param {View} view
 * @param {Choice} choice
 */
export function stepOf(view, { prefix, action }) {
  const first = prefix.startsWith("keep") ? "keep" : action;
  return view.steps.find((step) => step.action === first);
}

export class Draft {
  /** @type {string[]} */
  selected = [];
  #index = 0;

  /**
   * It starts on the choice that is best in its first view. Values that come later do not move it.
   * @param {View} [view]
   */
  constructor(view) {
    if (!view) return;
    const starts = view.choices.map((choice) => stepOf(view, choice));
    const best = view.steps.find((step) => starts.includes(step) && isKnown(step));
    if (best) this.#index = starts.indexOf(best);
  }

  /**
   * @param {View} view
   * @returns {Choice | undefined}
   */
  choiceIn(view) {
    return view.choices[this.#index];
  }

  /** @param {number} index among the view's choices */
  switchTo(index) {
    this.#index = index;
    this.clear();
  }

  /** @param {string} point */
  toggle(point) {
    this.selected = toggled(this.selected, point);
  }

  clear() {
    this.selected = [];
  }

  /**
   * The step that makes the offer, once it has all its stones.
   * @param {View} view
   */
  offerIn(view) {
    const choice = this.choiceIn(view);
    return choice?.count === this.selected.length
      ? [choice.prefix, ...this.selected].join(" ")
      : undefined;
  }

  /**
   * The points that can be chosen next.
   * @param {View} view
   */
  openIn(view) {
    const choice = this.choiceIn(view);
    return choice ? openPoints(choice.stones, this.selected, choice.count) : [];
  }

  /**
   * @param {View} view
   * @returns {Scene}
   */
  sceneOf(view) {
    const { size, stones, offered } = view;
    const choice = this.choiceIn(view);
    if (!choice) return { size, stones, offered };
    return {
      size,
      stones,
      offered,
      colour: choice.colour,
      square: choice.action === "pick" ? size : choice.square,
      open: this.openIn(view),
      selected: this.selected,
      disabled: mirrorsOf(choice.stones, this.selected),
      marks: marksOf(choice),
    };
  }
}

/** @param {Stone} stone */
function descriptionOf(stone) {
  const facts = [
    textOf(stone),
    stone.known && "in your library",
    stone.to_learn && `${stone.to_learn} to learn`,
  ];
  return facts.filter(Boolean).join(", ");
}

/**
 * @param {Choice} choice
 * @returns {Mark[]}
 */
function marksOf({ stones, best, count }) {
  // The mirror image of the best stone is as good, but it cannot join the best offer.
  const outstanding = count === 1 ? [...best, ...mirrorsOf(stones, best)] : best;
  const leading = [...new Set(stones.map((stone) => stone.class))].slice(0, LEADING_CLASSES);
  return stones.map((stone) => ({
    point: stone.point,
    kind: kindOf(stone),
    label: labelOf(stone),
    description: descriptionOf(stone),
    best: labelOf(stone) !== "" && outstanding.includes(stone.point),
    faint: stone.value === "loss" && !leading.includes(stone.class),
    known: stone.known,
    hole: !!stone.to_learn,
  }));
}
