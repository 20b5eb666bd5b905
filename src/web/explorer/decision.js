// The panel that says who decides, with a control for each decision that is not a single point.

import { stepOf } from "jouseki/explorer/draft.js";
import {
  disc,
  isKnown,
  lacksScores,
  libraryTags,
  scoresNote,
  textOf,
  valueOf,
} from "jouseki/explorer/parts.js";
import { html } from "jouseki/shared/dom.js";
import { badge, iconOf, kindOf, labelOf } from "jouseki/shared/value.js";

/** @import { Choice, Player, Step, View } from "jouseki/explorer/answers.js" */
/** @import { Explorer } from "jouseki/explorer/explorer.js" */

/** With more declarations than this, their buttons have no room for points. */
const FEW_DECLARATIONS = 12;

/**
 * @param {View} view
 * @param {Player} player
 */
function seat(view, player) {
  const decides = view.to_decide === player;
  return html(
    "span",
    { class: "seat", "data-player": player, "aria-current": decides && "true" },
    disc(view.black === player ? "black" : "white"),
    player === "first" ? "First" : "Second",
  );
}

/** @param {Step} step */
function shortValueOf(step) {
  return badge(kindOf(step), labelOf(step) || "?");
}

/**
 * @param {Explorer} explorer
 * @param {Step} step
 * @param {import("jouseki/shared/dom.js").Child[]} children
 */
function stepButton(explorer, step, ...children) {
  const attributes = {
    class: step === explorer.view?.steps[0] && labelOf(step) ? "best" : null,
    title: `${step.step}: ${textOf(step)}`,
    "data-key": step.step,
    onclick: () => explorer.take(step.step),
  };
  return html("button", attributes, ...children);
}

/**
 * @param {Explorer} explorer
 * @param {View} view
 */
function colourButtons(explorer, view) {
  const buttons = ["swap", "keep"].flatMap((action) => {
    const step = view.steps.find((other) => other.action === action);
    if (!step) return [];
    const colour = (view.colour === "black") === (action === "keep") ? "black" : "white";
    const name = html("b", {}, disc(colour), action === "swap" ? "Swap" : "Keep");
    return stepButton(explorer, step, name, shortValueOf(step), ...libraryTags(step));
  });
  return buttons.length > 0 && html("div", { class: "colours", "data-key": "colours" }, ...buttons);
}

/**
 * @param {Explorer} explorer
 * @param {View} view
 */
function declarations(explorer, view) {
  const numberOf = (/** @type {Step} */ { step }) => Number(step.split(" ")[1]);
  const steps = view.steps.filter(({ action }) => action === "declare");
  const isFew = steps.length <= FEW_DECLARATIONS;
  const buttons = steps
    .sort((one, other) => numberOf(one) - numberOf(other))
    .map((step) => {
      const value = isFew ? badge(kindOf(step), labelOf(step)) : iconOf(kindOf(step));
      return stepButton(explorer, step, html("b", {}, `${numberOf(step)}`), value);
    });
  const attributes = { class: `declarations ${isFew ? "few" : "many"}`, "data-key": "numbers" };
  return buttons.length > 0 && html("div", attributes, html("h3", {}, "Declare"), ...buttons);
}

/** @param {Choice} choice */
function actionOf({ action, count }) {
  return action === "offer" ? `offer ${count}` : `${action} a stone`;
}

/**
 * Says what a click on the board does, where it might do more than one thing.
 * @param {Explorer} explorer
 * @param {View} view
 * @param {Choice} chosen
 */
function choiceSwitch(explorer, view, chosen) {
  if (view.choices.length === 1) {
    const hint = `Or keep and ${actionOf(chosen)} at once, on the board.`;
    return chosen.prefix.startsWith("keep") && html("p", { class: "muted small" }, hint);
  }
  const buttons = view.choices.map((choice, index) => {
    const attributes = {
      "data-action": choice.action,
      "aria-pressed": String(choice === chosen),
      onclick: () => explorer.edit((draft) => draft.switchTo(index)),
    };
    const keeps = choice.action === "place" && choice.prefix === "keep";
    const name = keeps ? "keep and place" : actionOf(choice);
    const step = stepOf(view, choice);
    return html("button", attributes, name, !!step && shortValueOf(step));
  });
  const group = { class: "switch", role: "group", "aria-label": "On the board" };
  return html("div", { ...group, "data-key": "switch" }, ...buttons);
}

/**
 * @param {Explorer} explorer
 * @param {View} view
 * @param {Choice} choice
 */
function offerControls(explorer, view, choice) {
  const { selected } = explorer.draft;
  const offer = explorer.draft.offerIn(view);
  // The stones come from the best, and the opponent will pick the worst.
  const worst = choice.stones.filter(({ point }) => selected.includes(point)).at(-1);
  const best = [choice.prefix, ...choice.best].join(" ");
  const clear = () => explorer.edit((draft) => draft.clear());
  return html(
    "div",
    { class: "offer", "data-key": "offer" },
    html(
      "p",
      { class: "row", id: "offer-so-far" },
      html("b", {}, `${selected.length} of ${choice.count}`),
      html(
        "span",
        { class: "muted" },
        worst ? `If ${worst.point} is picked:` : "chosen on the board",
      ),
      !!worst && valueOf(worst),
    ),
    html(
      "div",
      { class: "row" },
      html(
        "button",
        {
          id: "make-offer",
          class: "primary",
          disabled: !offer,
          onclick: () => offer && explorer.take(offer),
        },
        "Offer these",
      ),
      html(
        "button",
        {
          id: "best-offer",
          disabled: !choice.stones.some(isKnown),
          onclick: () => explorer.take(best),
        },
        "Best offer",
      ),
      html("button", { id: "clear", disabled: !worst, onclick: clear }, "Clear"),
    ),
  );
}

/**
 * @param {Explorer} explorer
 * @param {View} view
 */
export function decisionPanel(explorer, view) {
  const choice = explorer.draft.choiceIn(view);
  const whose = view.to_decide ? `the ${view.to_decide} player` : "Black";
  return [
    html(
      "div",
      { class: "row heading" },
      html("h2", { id: "opening" }, view.opening ?? view.rule.title),
      seat(view, "first"),
      seat(view, "second"),
    ),
    html("p", { id: "prompt", "aria-live": "polite", "data-key": "prompt" }, view.prompt),
    html(
      "p",
      { id: "value", class: "row", "data-key": "value" },
      valueOf(view),
      html("span", { class: "muted" }, `for ${whose}`),
    ),
    lacksScores(view) && scoresNote(view),
    colourButtons(explorer, view),
    declarations(explorer, view),
    !!choice && choiceSwitch(explorer, view, choice),
    !!choice && choice.count > 1 && offerControls(explorer, view, choice),
  ];
}
