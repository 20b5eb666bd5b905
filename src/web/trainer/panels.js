// The panels beside the board: the question with its buttons, the pupil's progress, and help.

import { html } from "jouseki/shared/dom.js";
import { counted, withCommas } from "jouseki/shared/numbers.js";
import { otherColour } from "jouseki/shared/points.js";
import { isAlternative } from "jouseki/trainer/question.js";
import { stepWith } from "jouseki/trainer/steps.js";
import { outcomeBadge, verdictOf, worthBadge } from "jouseki/trainer/verdict.js";
import {
  capitalised,
  COLOURS,
  correctionOf,
  newsOf,
  promptOf,
  whenIs,
} from "jouseki/trainer/words.js";

/** @import { Child } from "jouseki/shared/dom.js" */
/** @import { Course, Seat } from "jouseki/trainer/course.js" */
/** @import { Progress } from "jouseki/trainer/progress.js" */
/** @import { Question } from "jouseki/trainer/question.js" */
/** @import { Round } from "jouseki/trainer/round.js" */
/** @import { Sitting } from "jouseki/trainer/sitting.js" */

/** @type {Seat[]} */
export const SEATS = ["first", "second"];

/**
 * @param {string} name that tells it from the other buttons
 * @param {Parameters<typeof html>[1]} attributes
 * @param {Child[]} children
 */
function button(name, attributes, ...children) {
  return html("button", { "data-key": name, ...attributes }, ...children);
}

/**
 * The button that leads on. The space bar presses it.
 * @param {string} name
 * @param {string} label
 * @param {(() => void) | null} onclick null while it is disabled
 */
function mainButton(name, label, onclick) {
  const attributes = { class: "primary", "aria-keyshortcuts": "Space", disabled: !onclick };
  return button(name, { ...attributes, onclick }, label);
}

/**
 * A button for each step that takes no stone.
 * @param {Course} course
 * @param {Round} round
 * @param {Question} question
 * @param {(step: string) => void} respond
 */
function stepButtons({ margin }, round, question, respond) {
  return [...question.steps].map(([step, range]) => {
    const isNumber = step.startsWith("declare");
    const colour = step === "swap" ? otherColour(round.colour) : round.colour;
    const attributes = {
      class: round.isRevealed && step === question.expected ? "step expected" : "step",
      "aria-keyshortcuts": !isNumber && (step === "swap" ? "S" : "T"),
      "aria-label": isNumber && step,
      onclick: () => respond(step),
    };
    if (isNumber) return button(step, attributes, step.split(" ")[1]);
    const label = `${step === "swap" ? "Swap to" : "Keep"} ${COLOURS[colour]}`;
    return button(
      step,
      attributes,
      html("span", {}, html("span", { class: `disc ${colour}` }), ` ${label}`),
      round.isRevealed && worthBadge(range, margin),
    );
  });
}

/**
 * @param {Sitting} sitting
 * @param {object} actions
 * @param {(step: string | null) => void} actions.respond
 * @param {() => void} actions.next
 * @param {() => void} actions.toggleRefutation
 * @returns {Child[]}
 */
export function questionPanel(sitting, { respond, next, toggleRefutation }) {
  const { course, round, selected } = sitting;
  const { question, answer, isRevealed } = round;
  const news = !isRevealed && newsOf(round);
  const said = (/** @type {Child[]} */ ...prompt) =>
    html(
      "div",
      { class: "said", "aria-live": "polite" },
      answer && verdictOf(answer, course),
      prompt.length > 0 && html("p", { class: "prompt" }, news && `${news} `, ...prompt),
    );
  const row = (/** @type {Child[]} */ ...buttons) => html("div", { class: "answers" }, ...buttons);

  if (!question) {
    return [
      said("The opening is over. You are sure of ", outcomeBadge(round.points, course.margin)),
      row(mainButton("next", "Next round", next)),
    ];
  }
  if (isRevealed && isAlternative(answer?.grade)) {
    return [said(), row(mainButton("continue", "Continue", () => respond(question.expected)))];
  }
  if (sitting.isShowingRefutation) {
    return [
      said("The board shows what would follow."),
      row(mainButton("refutation", "Back to the position", toggleRefutation)),
    ];
  }
  const { choice, steps } = question;
  const prompt = isRevealed
    ? correctionOf(question)
    : promptOf(question, round.stones.length, course.size);
  const offer = selected.length === choice?.count ? stepWith("offer", selected) : null;
  const choices = stepButtons(course, round, question, respond);
  return [
    said(html("b", {}, prompt), isRevealed && " This position will come back soon."),
    steps.size > 0 && html("div", { class: steps.has("swap") ? "answers" : "numbers" }, ...choices),
    row(
      round.takesOffer &&
        mainButton(
          "offer",
          offer ? "Offer" : `Offer: ${selected.length} of ${choice?.count} chosen`,
          offer ? () => respond(offer) : null,
        ),
      round.refutation !== null &&
        button(
          "refutation",
          { "aria-keyshortcuts": "A", onclick: toggleRefutation },
          "Show their answer",
        ),
      !isRevealed &&
        button("show", { "aria-keyshortcuts": "H", onclick: () => respond(null) }, "Show me"),
    ),
  ];
}

/**
 * The steps so far, with the pupil's set apart from the opponent's.
 * @param {Round} round
 * @returns {Child[]}
 */
export function stepsPanel({ steps, hasSkipped }) {
  const item = (/** @type {Round["steps"][number]} */ { step, own }) =>
    html("li", { class: own ? "own" : "theirs", title: own ? "You" : "They" }, step);
  return [
    html("h3", {}, "This round"),
    html("ol", { class: "taken" }, ...steps.map(item)),
    hasSkipped && html("p", { class: "muted" }, "Steps that you know were taken for you."),
  ];
}

/**
 * @param {Course} course
 * @param {Seat} present
 * @param {(seat: Seat) => void} sit
 */
export function seatButtons({ seats }, present, sit) {
  const buttons = SEATS.filter((seat) => seats[seat]).map((seat) =>
    button(
      seat,
      { "aria-pressed": String(seat === present), onclick: () => seat === present || sit(seat) },
      `${capitalised(seat)} player`,
    ),
  );
  return html("div", { class: "answers seats", role: "group", "aria-label": "Seat" }, ...buttons);
}

/**
 * @param {ReturnType<Progress["summary"]>} summary
 * @param {number} positions how many the repertoire has, with those that are no cards
 * @returns {Child[]}
 */
export function progressMeter(summary, positions) {
  const kinds = /** @type {const} */ (["known", "due", "new"]);
  const part = (/** @type {(typeof kinds)[number]} */ kind) =>
    summary[kind] > 0 && html("span", { "data-key": kind, style: `flex-grow: ${summary[kind]}` });
  const count = (/** @type {(typeof kinds)[number]} */ kind) =>
    html("span", { "data-key": kind }, html("b", {}, withCommas(summary[kind])), ` ${kind}`);
  const isDone = summary.known > 0 && summary.due + summary.new === 0;
  const forced = positions - summary.known - summary.due - summary.new;
  const aside = forced > 0 ? ` (${withCommas(forced)} with no choice)` : "";
  return [
    html("p", { class: "total muted" }, counted(positions, "position") + aside),
    html("div", { class: "meter" }, ...kinds.map(part)),
    html("div", { class: "counts" }, ...kinds.map(count)),
    isDone &&
      html("p", {}, `All done. The next review is ${whenIs(summary.next)}, but you can play on.`),
  ];
}

/**
 * @param {string} title
 * @param {(() => void) | null} askToReset null if there is no progress
 */
export function heading(title, askToReset) {
  const reset = askToReset && button("reset", { class: "small", onclick: askToReset }, "Reset");
  return html("div", { class: "row top" }, html("h1", {}, title), reset);
}

/**
 * @param {Seat} seat
 * @param {() => void} reset
 * @param {() => void} cancel
 */
export function resetQuestion(seat, reset, cancel) {
  return html(
    "div",
    { class: "row", "data-key": "resetting" },
    html("span", { class: "warning" }, `Forget all your progress as the ${seat} player?`),
    button("forget", { onclick: reset }, "Forget it"),
    button("cancel", { onclick: cancel }, "Cancel"),
  );
}

/** @param {Course} course */
export function helpPanel({ instructions, about, margin }) {
  const section = (/** @type {string} */ title, /** @type {Child[]} */ ...children) =>
    html("details", {}, html("summary", {}, title), ...children);
  const paragraphs = (/** @type {string[]} */ ...texts) => texts.map((text) => html("p", {}, text));
  return html(
    "section",
    { class: "panel help" },
    section(
      "How to train",
      ...paragraphs(
        "The trainer plays your opponent, and turns the board at random. The first player starts " +
          "the opening, whichever colour they end with.",
        "Any step that is as good as the repertoire’s is right. A position that you know comes " +
          "back after a day, and then ever more rarely. One that you miss comes back soon.",
        "A position counts once, whichever colour you hold and whatever number was declared. " +
          "Those vary from one time to the next, but a miss comes back as it was.",
        "Values are for you, if both players then play their best. A game is even within " +
          `${counted(margin, "point")} of zero.`,
        "Keys: the arrows and Enter choose a point. S swaps, T keeps, H shows the step, A shows " +
          "their answer to a miss, and the space bar presses the blue button.",
      ),
    ),
    section("The rule", html("ol", {}, ...instructions.map((text) => html("li", {}, text)))),
    section("The scores", ...paragraphs(...about.split("\n").filter(Boolean))),
  );
}
