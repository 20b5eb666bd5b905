// The pupil in one seat: their progress, the present round, and what they have half done in it.

import { toggled } from "jouseki/shared/offer.js";
import { Progress } from "jouseki/trainer/progress.js";
import { Round } from "jouseki/trainer/round.js";
import { stepWith } from "jouseki/trainer/steps.js";

/** @import { Course, Seat } from "jouseki/trainer/course.js" */
/** @import { Store } from "jouseki/trainer/storage.js" */

export class Sitting {
  /** @type {string[]} for the pupil's offer, or the stones of an answer that is being explained */
  selected = [];
  /** Whether the board shows how the opponent would answer a miss. */
  isShowingRefutation = false;
  isAskingToReset = false;

  /**
   * @param {Course} course
   * @param {Seat} seat
   * @param {Store} store
   */
  constructor(course, seat, store) {
    this.course = course;
    this.seat = seat;
    this.situations = course.seats[seat] ?? [];
    this.progress = new Progress(store, course, seat);
    this.round = new Round(course, this.situations, this.progress, new Set());
    store.write("seat", seat);
  }

  /** @param {string} point */
  choose(point) {
    const choice = this.round.question?.choice;
    if (choice?.action === "offer") this.selected = toggled(this.selected, point);
    else if (choice) this.respond(stepWith(choice.action, [point]));
  }

  /**
   * Where the pupil is left to mend an offer, only its right stones stay on the board.
   * @param {string | null} step
   */
  respond(step) {
    this.round.respond(step);
    const { question, isRevealed, takesOffer } = this.round;
    this.selected = [];
    this.isShowingRefutation = false;
    if (!question || !isRevealed || step === null) return;
    this.selected = question
      .stonesOf(step)
      .filter(({ range }) => !takesOffer || range.low >= question.bar)
      .map(({ point }) => point);
  }

  /** @param {Set<string>} resting */
  startRound(resting = this.round.missed) {
    this.selected = [];
    this.isShowingRefutation = false;
    this.progress.refresh();
    this.round = new Round(this.course, this.situations, this.progress, resting);
  }

  reset() {
    this.isAskingToReset = false;
    this.progress.reset();
    this.startRound(new Set());
  }
}
