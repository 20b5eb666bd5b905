// The line so far and the game under review, each with its mistakes. A click on a step goes there.

import { NO_GAME } from "jouseki/explorer/address.js";
import { disc, pointsOf } from "jouseki/explorer/parts.js";
import { html } from "jouseki/shared/dom.js";
import { UNLIMITED } from "jouseki/shared/value.js";

/** @import { Judgement, Review, View } from "jouseki/explorer/answers.js" */
/** @import { Explorer } from "jouseki/explorer/explorer.js" */

/** @param {Judgement["lost"]} lost */
export function lossText([least, most]) {
  if (least === most) return `−${least}`;
  return most < UNLIMITED ? `−${least} to −${most}` : `−${least} or more`;
}

/**
 * @param {Explorer} explorer
 * @param {Judgement} judgement
 * @param {boolean} isLatest
 */
function chipOf(explorer, { text, sentence, grade, lost, after, in_best_reading }, isLatest) {
  const attributes = {
    class: `chip ${grade}${in_best_reading ? "" : " other-reading"}`,
    title: sentence,
    "aria-current": isLatest && "step",
    onclick: () => explorer.go({ steps: after }),
  };
  const cost = lost[0] > 0 && html("small", {}, lossText(lost));
  return html("button", attributes, grade === "mistake" ? `${text}?` : text, cost);
}

/** @param {string} step */
function shortName(step) {
  return step.startsWith("offer") ? "best offer" : step;
}

/**
 * @param {Explorer} explorer
 * @param {Judgement} judgement
 */
function remarkOf(explorer, { sentence, grade, best, best_text, before }) {
  const points = html("small", {}, `(${pointsOf({ points_text: best_text })})`);
  const onclick = () => explorer.go({ steps: `${before} ${best}`.trim() });
  return html(
    "div",
    { class: `remark ${grade}` },
    html("p", {}, sentence),
    best !== null && html("button", { title: best, onclick }, `Try ${shortName(best)} `, points),
  );
}

/**
 * Remarks are on the mistakes of the best reading, and on the step in view if it could be bettered.
 * @param {Explorer} explorer
 * @param {Judgement[]} steps
 * @param {Judgement[]} judged
 */
function stepsAndRemarks(explorer, steps, judged) {
  const here = explorer.view?.line.judgements.at(-1)?.after;
  // An offer that the record lacks leads to the same position as the pick from it.
  const latest = steps.filter(({ after }) => after === here).at(-1);
  const notable = judged.filter(({ grade, best, after, in_best_reading }) =>
    grade === "mistake" ? in_best_reading || after === here : best && after === here,
  );
  return [
    html(
      "div",
      { class: "chips" },
      ...steps.map((step) => chipOf(explorer, step, step === latest)),
    ),
    ...notable.map((step) => remarkOf(explorer, step)),
  ];
}

/**
 * @param {Explorer} explorer
 * @param {Review} game
 */
function gameSection(explorer, { judgements, assumptions }) {
  const { black, white } = explorer.address;
  return html(
    "section",
    { id: "game", "data-key": "game" },
    html(
      "div",
      { class: "row heading" },
      html("b", { id: "names" }, disc("black"), black || "Black", disc("white"), white || "White"),
      html("button", { class: "quiet", onclick: () => explorer.go(NO_GAME) }, "End review"),
    ),
    ...stepsAndRemarks(explorer, judgements, judgements),
    assumptions !== "" && html("p", { class: "muted small" }, assumptions),
  );
}

/**
 * During a review, the line so far is shown only once it leaves the game. Remarks on the steps
 * that it shares with the game are not repeated.
 * @param {Explorer} explorer
 * @param {View} view
 */
export function linePanel(explorer, { game }) {
  const hasLine = !explorer.isInGame && explorer.trail.length > 0;
  return [
    game && gameSection(explorer, game),
    hasLine &&
      html(
        "section",
        { id: "line", "aria-label": "The line so far" },
        game && html("h3", {}, "Your line"),
        ...stepsAndRemarks(explorer, explorer.trail, explorer.ownSteps),
      ),
  ];
}
