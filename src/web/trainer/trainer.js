// The trainer. It plays rounds of a course against a pupil, and keeps their progress in the browser.

import { Board } from "jouseki/shared/board.js";
import { html, show, update } from "jouseki/shared/dom.js";
import {
  heading,
  helpPanel,
  progressMeter,
  questionPanel,
  resetQuestion,
  seatButtons,
  SEATS,
  stepsPanel,
} from "jouseki/trainer/panels.js";
import { sceneAfter, sceneOf } from "jouseki/trainer/scene.js";
import { Sitting } from "jouseki/trainer/sitting.js";
import { actionOf, stonesOf } from "jouseki/trainer/steps.js";
import { Store } from "jouseki/trainer/storage.js";
import { capitalised, COLOURS, settingOf } from "jouseki/trainer/words.js";

/** @import { Course, Seat } from "jouseki/trainer/course.js" */

const NOT_KEPT =
  "This browser does not let the page keep your progress, so it lasts only until you leave.";

class Trainer {
  #course;
  #store = new Store();
  #sitting;
  #board = new Board(this.#drawnAfter((point) => this.#sitting.choose(point)));
  #status = html("span", { class: "status" });
  #question = html("div", { class: "question" });
  #steps = html("section", { class: "panel" });
  #progress = html("section", { class: "panel progress" });

  /** @param {Course} course that has a seat */
  constructor(course) {
    this.#course = course;
    const seats = SEATS.filter((seat) => course.seats[seat]);
    const last = this.#store.read("seat");
    this.#sitting = new Sitting(
      course,
      seats.find((seat) => seat === last) ?? seats[0],
      this.#store,
    );
    const top = html("div", { class: "row top" }, this.#status, this.#board.zoomButton);
    const play = html("section", { class: "panel" }, top, this.#question);
    const side = html(
      "div",
      { class: "side" },
      play,
      this.#progress,
      this.#steps,
      helpPanel(course),
    );
    this.element = html("div", { class: "trainer layout" }, this.#board.element, side);
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { key, target } = event;
    const isIn = (/** @type {string} */ selector) =>
      target instanceof Element && target.closest(selector);
    if (event.altKey || event.ctrlKey || event.metaKey || event.repeat) return;
    if (isIn("input, select, textarea")) return;
    if (key.startsWith("Arrow") && this.#sitting.round.question?.choice) {
      event.preventDefault();
      this.#board.focus();
      return;
    }
    const leadsOn = key === " " || key === "Enter";
    if (leadsOn && isIn("button, summary, a")) return;
    const shortcut = leadsOn ? "Space" : key.toUpperCase();
    for (const button of this.#question.querySelectorAll("button")) {
      if (button.getAttribute("aria-keyshortcuts") !== shortcut) continue;
      event.preventDefault();
      button.click();
      return;
    }
  }

  /**
   * @template {unknown[]} Arguments
   * @param {(...all: Arguments) => unknown} change
   * @returns {(...all: Arguments) => void}
   */
  #drawnAfter(change) {
    return (...all) => {
      change(...all);
      this.#draw();
    };
  }

  #draw() {
    const sitting = this.#sitting;
    const { round } = sitting;
    const { colour } = round;
    this.#drawBoard();
    show(
      this.#status,
      html("b", {}, html("span", { class: `disc ${colour}` }), ` You hold ${COLOURS[colour]}`),
      html("span", { class: "muted" }, settingOf(round) || `${capitalised(sitting.seat)} player`),
    );
    const actions = {
      respond: this.#drawnAfter(sitting.respond.bind(sitting)),
      next: this.#drawnAfter(() => sitting.startRound()),
      toggleRefutation: this.#drawnAfter(() => {
        sitting.isShowingRefutation = !sitting.isShowingRefutation;
      }),
    };
    update(this.#question, ...questionPanel(sitting, actions));
    update(this.#steps, ...stepsPanel(round));
    this.#drawProgress();
  }

  #drawBoard() {
    const { round, selected, isShowingRefutation } = this.#sitting;
    const { question, answer, isRevealed } = round;
    const refutation = isShowingRefutation && round.refutation;
    if (refutation) {
      this.#board.draw(sceneAfter(this.#course, round.stones, refutation));
      this.#board.highlight(actionOf(refutation[0]) === "place" ? [refutation[0]] : []);
    } else {
      this.#board.draw(sceneOf(this.#course, round, selected));
      this.#board.highlight(question && isRevealed ? stonesOf(question.expected) : []);
    }
    const { classList } = this.#board.element;
    classList.toggle("refuting", !!refutation);
    classList.toggle("hinting", !refutation && isRevealed && round.offered.length === 0);
    classList.toggle("judging", isRevealed && question?.choice?.action !== "offer");
    classList.toggle("missed", isRevealed && answer?.grade === "wrong");
  }

  #drawProgress() {
    const sitting = this.#sitting;
    const sit = (/** @type {Seat} */ seat) =>
      (this.#sitting = new Sitting(this.#course, seat, this.#store));
    const ask = (/** @type {boolean} */ isAsking) =>
      this.#drawnAfter(() => (sitting.isAskingToReset = isAsking));
    const reset = this.#drawnAfter(() => sitting.reset());
    const summary = sitting.progress.summary();
    update(
      this.#progress,
      heading(this.#course.title, summary.known + summary.due > 0 ? ask(true) : null),
      sitting.isAskingToReset && resetQuestion(sitting.seat, reset, ask(false)),
      seatButtons(this.#course, sitting.seat, this.#drawnAfter(sit)),
      ...progressMeter(summary, this.#course.positions[sitting.seat]),
      !this.#store.isLasting && html("p", { class: "warning" }, NOT_KEPT),
    );
  }
}

/**
 * Fills an element with the trainer, and returns a function that takes it away again.
 * @param {HTMLElement} root
 * @param {Course} course
 * @returns {() => void}
 */
export function mountTrainer(root, course) {
  if (!SEATS.some((seat) => course.seats[seat])) {
    show(root, html("p", { class: "panel" }, "There is no repertoire to train."));
    return () => show(root);
  }
  const trainer = new Trainer(course);
  const press = trainer.press.bind(trainer);
  show(root, trainer.element);
  document.addEventListener("keydown", press);
  return () => {
    document.removeEventListener("keydown", press);
    show(root);
  };
}
