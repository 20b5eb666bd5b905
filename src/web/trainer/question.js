// One of the pupil's decisions, turned to fit the board that they see, and how an answer is judged.

import { actionOf, mirrorBetween, stonesOf } from "jouseki/trainer/steps.js";
import { bestOf, negated, rangeOf, stonesIn } from "jouseki/trainer/worth.js";

/** @import { Course, Situation } from "jouseki/trainer/course.js" */
/** @import { Orientation } from "jouseki/trainer/steps.js" */
/** @import { Range, Stone } from "jouseki/trainer/worth.js" */

/**
 * A step is `expected` if it is the repertoire's or a mirror image of it, `better` if it is sure of
 * more, and `good` if it is right all the same. It is `unsure` if the scores leave that open.
 * @typedef {"expected" | "better" | "good" | "unsure" | "wrong"} Grade
 */

/**
 * Whether a step is right, though it is not the repertoire's.
 * @param {Grade | "shown" | undefined} grade
 */
export function isAlternative(grade) {
  return grade === "better" || grade === "good";
}

export class Question {
  #size;
  #refutations;
  #unscored;

  /**
   * @param {Course} course
   * @param {Situation} situation
   * @param {Orientation} orientation
   * @param {string[]} position the stones on the board
   * @param {string[]} offered those that wait for a pick
   */
  constructor(course, situation, orientation, position, offered) {
    const {
      branches,
      table,
      bar = -Infinity,
      steps = {},
      spare = "",
      refutations = {},
      unscored = [],
    } = situation;
    const turn = (/** @type {string} */ text) => orientation.turn(text);
    this.#size = course.size;
    this.#unscored = unscored.map(turn);
    this.#refutations = new Map(
      Object.entries(refutations).map(([step, [own, theirs]]) => [
        turn(step),
        { own: own.map(turn), theirs: theirs.map(turn) },
      ]),
    );

    /** The stones on the board. */
    this.position = position;
    /** What may be done with stones, if anything. */
    this.choice = course.turns[situation.turn].stones;
    /** The steps that take no stone. */
    this.steps = new Map(Object.entries(steps).map(([step, points]) => [step, rangeOf(points)]));
    /** @type {Stone[]} Those that may be chosen, valued for the pupil. */
    this.stones = (table === undefined ? [] : stonesIn(course.tables[table], course.size)).map(
      (stone) => ({ ...stone, point: turn(stone.point) }),
    );

    if (this.choice?.action !== "pick") {
      /** The repertoire's step. */
      this.expected = turn(branches[0][0]);
      /** A step is right if it is sure of so many points. */
      this.bar = bar;
      return;
    }
    this.stones = this.stones
      .filter(({ point }) => offered.includes(point))
      .map((stone) => ({ ...stone, range: negated(stone.range) }));
    const spared = stonesOf(turn(spare));
    const pick = bestOf(this.stones.filter(({ point }) => !spared.includes(point)));
    const best = bestOf(this.stones).range.low;
    const standard = best >= bar ? bar : Math.max(best - course.slack, -course.margin);
    this.expected = `pick ${pick.point}`;
    this.bar = Math.min(pick.range.low, standard);
  }

  /**
   * The stones that a step takes.
   * @param {string} step
   */
  stonesOf(step) {
    const points = stonesOf(step);
    return this.stones.filter(({ point }) => points.includes(point));
  }

  /**
   * An offer is worth its worst stone.
   * @param {string} step
   * @returns {Range}
   */
  worthOf(step) {
    const ranges = this.stonesOf(step).map(({ range }) => range);
    return (
      this.steps.get(step) ?? {
        low: Math.min(...ranges.map(({ low }) => low)),
        high: Math.min(...ranges.map(({ high }) => high)),
      }
    );
  }

  /**
   * @param {string} step a legal one
   * @returns {Grade}
   */
  grade(step) {
    if (this.#isExpected(step)) return "expected";
    const { low, high } = this.worthOf(step);
    if (low > this.worthOf(this.expected).low) return "better";
    return low >= this.bar ? "good" : high >= this.bar ? "unsure" : "wrong";
  }

  /**
   * Whether a better step has no strategy to show for it, as scores are missing.
   * @param {string} step
   */
  isUnscored(step) {
    return this.#unscored.includes(step);
  }

  /**
   * The stones of a wrong offer that fall short, the worst first.
   * @param {string} step
   */
  shortStonesOf(step) {
    return this.stonesOf(step)
      .filter(({ range }) => range.high < this.bar)
      .sort((a, b) => a.range.high - b.range.high)
      .map(({ point }) => point);
  }

  /**
   * How best play goes on after a wrong step. It has no steps if the course had no room for them.
   * @param {string} step
   * @returns {{ own: string[], theirs: string[] }}
   */
  refutationOf(step) {
    if (stonesOf(step).length > 1) {
      return { own: [], theirs: [`pick ${this.shortStonesOf(step)[0]}`] };
    }
    return this.#refutations.get(step) ?? { own: [], theirs: [] };
  }

  /**
   * What turns the position after one stone into that after another, if they are mirror images.
   * @param {string} from
   * @param {string} to
   */
  mirror(from, to) {
    return mirrorBetween([...this.position, from], [...this.position, to], this.#size);
  }

  /** @param {string} step */
  #isExpected(step) {
    if (this.steps.has(step) || actionOf(step) !== actionOf(this.expected)) {
      return step === this.expected;
    }
    const expected = stonesOf(this.expected);
    return stonesOf(step).every((point) => expected.some((from) => this.mirror(from, point)));
  }
}
