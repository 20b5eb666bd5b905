// What the trainer says in plain text: its questions, and what the opponent has done.

import { counted } from "jouseki/shared/numbers.js";
import { colourOf } from "jouseki/shared/points.js";
import { actionOf, stonesOf } from "jouseki/trainer/steps.js";

/** @import { Question } from "jouseki/trainer/question.js" */
/** @import { Round } from "jouseki/trainer/round.js" */

export const COLOURS = { black: "Black", white: "White" };

const MOST_STONES_NAMED = 3;

export const ALL = new Intl.ListFormat("en-GB");
const ANY = new Intl.ListFormat("en-GB", { type: "disjunction" });

/** @param {string} text */
export function capitalised(text) {
  return text[0].toUpperCase() + text.slice(1);
}

/**
 * A step as it is written, but an offer of many stones only says how many.
 * @param {string} step
 */
export function shortened(step) {
  const { length } = stonesOf(step);
  return length > MOST_STONES_NAMED ? `offer ${length} stones` : step;
}

/**
 * Such as "swap and play i9".
 * @param {string[]} steps
 */
export function deeds(steps) {
  /** @type {string[]} */
  const phrases = [];
  steps.forEach((step, index) => {
    const followsStone = index > 0 && actionOf(steps[index - 1]) === "place";
    if (actionOf(step) !== "place") phrases.push(step);
    else phrases.push(`${followsStone ? phrases.pop() : "play"} ${step}`);
  });
  return ALL.format(phrases);
}

/**
 * What a pupil has to know of a round besides its stones, such as "D4 Kagetsu · 3 declared".
 * @param {Round} round
 */
export function settingOf({ opening, steps }) {
  const declaration = steps.find(({ step }) => actionOf(step) === "declare");
  const declared = declaration && `${declaration.step.split(" ")[1]} declared`;
  return [opening, declared].filter(Boolean).join(" · ");
}

/**
 * What the opponent has done since the pupil's last step, if anything.
 * @param {Round} round
 */
export function newsOf({ steps }) {
  const since = steps.map(({ own }) => own).lastIndexOf(true) + 1;
  const news = steps.slice(since).map(({ step }) => shortened(step));
  return news.length > 0 ? `They ${deeds(news)}.` : null;
}

/**
 * @param {Question} question
 * @param {number} stones how many are on the board
 * @param {number} size of the board
 */
export function promptOf({ steps, choice }, stones, size) {
  if (choice?.action === "pick") return "Pick the one that stays.";
  if (!choice && !steps.has("swap")) return "How many stones are to be offered?";
  const options = [...steps.keys()];
  if (choice) {
    const { action, count, square } = choice;
    const what =
      action === "place"
        ? `place move ${stones + 1}, a ${colourOf(stones)} stone`
        : `offer ${counted(count, "stone")} for move ${stones + 1}`;
    const where = `${action === "place" ? "," : ""} in the ${square}×${square} square`;
    options.push(what + (square < size ? where : ""));
  }
  return capitalised(ANY.format(options)) + (steps.size > 0 ? "?" : ".");
}

/**
 * Tells the pupil to take the repertoire's step.
 * @param {Question} question
 */
export function correctionOf({ expected }) {
  return `Now ${stonesOf(expected).length > 1 ? "offer the framed stones" : deeds([expected])}.`;
}

/**
 * Such as "in 3 days".
 * @param {number} time in milliseconds
 */
export function whenIs(time) {
  const minutes = Math.ceil((time - Date.now()) / 60_000);
  if (minutes < 60) return `in ${counted(minutes, "minute")}`;
  const hours = Math.round(minutes / 60);
  return `in ${hours < 24 ? counted(hours, "hour") : counted(Math.round(hours / 24), "day")}`;
}
