// The steps that may come next, from the best, and how best play goes on.

import { isKnown, libraryTags, pointsOf } from "jouseki/explorer/parts.js";
import { html } from "jouseki/shared/dom.js";
import { badge, kindOf, wordsOf } from "jouseki/shared/value.js";

/** @import { Choice, LibraryMarks, Value, View } from "jouseki/explorer/answers.js" */
/** @import { Explorer } from "jouseki/explorer/explorer.js" */
/** @import { Board } from "jouseki/shared/board.js" */
/** @import { Attributes } from "jouseki/shared/dom.js" */

const LISTED_STONES = 20;

/**
 * A row points out its stones on the board while it has the pointer or the focus.
 * @param {Board} board
 * @param {Value & LibraryMarks & { step: string, stones: string[] }} entry
 * @param {Attributes} attributes
 */
function rowOf(board, entry, attributes) {
  const point = () => board.highlight(entry.stones);
  const leave = () => board.highlight([]);
  const listeners = { onpointerenter: point, onfocus: point, onpointerleave: leave, onblur: leave };
  return html(
    "button",
    { class: "entry", "data-key": entry.step, ...listeners, ...attributes },
    html("span", { class: "name" }, html("b", {}, entry.step), ...libraryTags(entry)),
    badge(kindOf(entry), wordsOf(entry)),
    html("span", { class: "points" }, pointsOf(entry)),
  );
}

/**
 * Lists one stone of each of the best classes, where the board's stones are not steps in themselves.
 * @param {Explorer} explorer
 * @param {Board} board
 * @param {View} view
 * @param {Choice} choice
 */
function stoneList(explorer, board, view, { action, prefix, count, stones }) {
  if (action !== "offer" && prefix !== "keep") return [];
  const { selected } = explorer.draft;
  const open = explorer.draft.openIn(view);
  const classes = [...new Set(stones.map((stone) => stone.class))];
  const rows = classes.slice(0, Math.max(LISTED_STONES, count + 1)).map((number) => {
    const alike = stones.filter((stone) => stone.class === number);
    const stone = alike.find(({ point }) => selected.includes(point)) ?? alike[0];
    const entry = { ...stone, step: stone.point, stones: alike.map(({ point }) => point) };
    return rowOf(board, entry, {
      disabled: !open.includes(stone.point),
      "aria-current": selected.includes(stone.point) && "true",
      onclick: () => explorer.choose(stone.point),
    });
  });
  return [
    html("h3", {}, action === "offer" ? "Best stones to offer" : "Best stones after keep"),
    html("div", { id: "stones", class: "list", "data-key": action }, ...rows),
  ];
}

/**
 * A click on a step of best play takes all the steps up to it.
 * @param {Explorer} explorer
 * @param {string[]} line
 */
function bestPlay(explorer, line) {
  const chips = line.map((step, index) => {
    const onclick = () => explorer.take(line.slice(0, index + 1).join(" "));
    return html("button", { class: "chip", onclick }, step);
  });
  return html("div", { id: "best-play", class: "chips" }, html("h3", {}, "Best play"), ...chips);
}

/**
 * @param {Explorer} explorer
 * @param {Board} board
 * @param {View} view
 */
export function stepsTab(explorer, board, view) {
  if (view.to_decide === null) return [html("p", { class: "muted" }, "The opening is over.")];
  const rows = view.steps.map((step) =>
    rowOf(board, step, { onclick: () => explorer.take(step.step) }),
  );
  const choice = explorer.draft.choiceIn(view);
  return [
    isKnown(view) && bestPlay(explorer, view.best_line),
    html("div", { id: "steps", class: "list", "data-key": "steps" }, ...rows),
    ...(choice ? stoneList(explorer, board, view, choice) : []),
  ];
}
