// One opening from the empty board, in a random orientation. It stops at each question for the
// pupil, and records their first answer to it.

import { otherColour } from "jouseki/shared/points.js";
import { Opponent } from "jouseki/trainer/opponent.js";
import { askingOf } from "jouseki/trainer/progress.js";
import { isAlternative, Question } from "jouseki/trainer/question.js";
import { actionOf, Orientation, stepWith, stonesOf } from "jouseki/trainer/steps.js";
import { worstOf } from "jouseki/trainer/worth.js";

/** @import { Branch, Colour, Course, Situation } from "jouseki/trainer/course.js" */
/** @import { Asking, Progress } from "jouseki/trainer/progress.js" */
/** @import { Grade } from "jouseki/trainer/question.js" */

/**
 * @typedef {object} Answer
 * @property {Question} question
 * @property {string | null} step null if the pupil asked to be shown
 * @property {Grade | "shown"} grade
 * @property {boolean} isFirst for that question
 */

export class Round {
  /** @type {string[]} in the order of play */
  stones = [];
  /** @type {string[]} that wait for a pick */
  offered = [];
  /** @type {{ step: string, own: boolean }[]} */
  steps = [];
  /** @type {Colour} that the pupil holds */
  colour = "black";
  /** @type {string | undefined} */
  opening;
  /** That the pupil is sure of. */
  points = 0;
  /** @type {Question | null} null once the opening is over */
  question = null;
  /** @type {Answer | null} the latest */
  answer = null;
  /** Whether steps that the pupil knows were taken for them. */
  hasSkipped = false;
  /** @type {Set<string>} cards */
  missed = new Set();

  #course;
  #situations;
  #progress;
  #opponent;
  #orientation;
  /** @type {number | undefined} */
  #at = 0;
  /** @type {Asking} the latest */
  #asking = { card: "", turn: "" };

  /**
   * @param {Course} course
   * @param {Situation[]} situations of one seat
   * @param {Progress} progress
   * @param {Set<string>} resting the cards that the round before this one missed
   */
  constructor(course, situations, progress, resting) {
    this.#course = course;
    this.#situations = situations;
    this.#progress = progress;
    this.#orientation = new Orientation(course.size, Math.floor(8 * Math.random()));
    this.#opponent = new Opponent(course, situations, progress, resting);
    this.#playToQuestion();
  }

  /** Whether the present question has had an answer, and so shows its values. */
  get isRevealed() {
    return this.answer !== null && this.answer.question === this.question;
  }

  /** Whether the pupil may put an offer together, or has to in order to go on. */
  get takesOffer() {
    if (this.question?.choice?.action !== "offer") return false;
    if (!this.isRevealed) return true;
    return !isAlternative(this.answer?.grade) && actionOf(this.question.expected) === "offer";
  }

  /** The steps that follow from a miss, starting with it. It is null unless they add a stone. */
  get refutation() {
    const { answer } = this;
    if (!this.isRevealed || answer?.grade !== "wrong" || answer.step === null) return null;
    const { own, theirs } = answer.question.refutationOf(answer.step);
    const sequel = [...own, ...theirs];
    return sequel.flatMap(stonesOf).length > 0 ? [answer.step, ...sequel] : null;
  }

  /**
   * Play goes on only if the step is the expected one.
   * @param {string | null} step a legal one, or null to be shown it
   */
  respond(step) {
    const { question } = this;
    if (!question) return;
    const grade = step === null ? "shown" : question.grade(step);
    const isFirst = !this.isRevealed;
    this.answer = { question, step, grade, isFirst };
    if (isFirst && (grade === "expected" || isAlternative(grade))) {
      this.#progress.pass(this.#asking);
    } else if (isFirst) {
      this.#progress.miss(this.#asking);
      this.missed.add(this.#asking.card);
    }
    if (step === null || grade !== "expected") return;
    this.#takeOwn(question, step);
    this.#playToQuestion();
  }

  #playToQuestion() {
    this.question = null;
    while (this.#at !== undefined) {
      const situation = this.#situations[this.#at];
      const { own, colour, stones } = this.#course.turns[situation.turn];
      this.colour = colour;
      this.opening = situation.opening ?? this.opening;
      const asking = askingOf(this.#course, situation);
      this.#asking = asking ?? this.#asking;
      if (!own) {
        const branch = this.#opponent.branchAt(this.#at);
        if (asking) asking.after = branch[0];
        if (branch[0] !== "offer") this.#play(this.#orientation.turn(branch[0]), false);
        this.#follow(branch);
        continue;
      }
      if (stones?.action === "pick") {
        const offer = stepWith("offer", this.#opponent.offer(situation, stones.count));
        if (asking) asking.after = offer;
        this.#play(this.#orientation.turn(offer), false);
      }
      const question = new Question(
        this.#course,
        situation,
        this.#orientation,
        this.stones,
        this.offered,
      );
      const hasChoice = situation.bar !== undefined;
      if (hasChoice && (this.answer || !this.#opponent.passesOver(this.#at))) {
        this.question = question;
        return;
      }
      this.hasSkipped ||= hasChoice;
      this.#takeOwn(question, question.expected);
    }
  }

  /**
   * @param {Question} question
   * @param {string} step the expected one, or a mirror image of it
   */
  #takeOwn(question, step) {
    const action = actionOf(step);
    this.#play(step, true);
    if (action === "offer" || action === "pick") {
      const { point, range } = worstOf(question.stonesOf(step));
      if (action === "offer") this.#play(`pick ${point}`, false);
      this.points = range.low;
      this.#at = undefined;
      return;
    }
    const mirror = action === "place" && question.mirror(question.expected, step);
    if (mirror) this.#orientation = mirror.after(this.#orientation);
    this.#follow(this.#situations[this.#at ?? 0].branches[0]);
  }

  /** @param {Branch} branch */
  #follow([, points, to, symmetry = 0]) {
    this.points = points;
    this.#at = to;
    this.#orientation = this.#orientation.after(new Orientation(this.#course.size, symmetry));
  }

  /**
   * A single offered stone is played at once, so its pick is no step.
   * @param {string} step
   * @param {boolean} own
   */
  #play(step, own) {
    const action = actionOf(step);
    if (this.offered.length !== 1) this.steps.push({ step, own });
    if (action === "swap") this.colour = otherColour(this.colour);
    if (action === "place" || action === "pick") this.stones = [...this.stones, ...stonesOf(step)];
    this.offered = action === "offer" ? stonesOf(step) : [];
  }
}
