// What surrounds the position: the buttons that go back and forth, the engine, failures and the
// legend.

import { alertOf, working } from "jouseki/explorer/parts.js";
import { html, svg } from "jouseki/shared/dom.js";
import { withCommas } from "jouseki/shared/numbers.js";
import { badge, KIND_NAMES } from "jouseki/shared/value.js";

/** @import { Engine, View } from "jouseki/explorer/answers.js" */
/** @import { Explorer } from "jouseki/explorer/explorer.js" */
/** @import { Kind } from "jouseki/shared/value.js" */

/** @param {Explorer} explorer */
export function navigation(explorer) {
  /** @type {(name: string, outline: string, steps: string | undefined) => Node} */
  const arrow = (name, outline, steps) =>
    html(
      "button",
      {
        id: name.toLowerCase(),
        title: name,
        disabled: steps === undefined,
        onclick: () => explorer.go({ steps }),
      },
      svg("svg", { class: "arrow", viewBox: "0 0 16 16" }, svg("path", { d: outline })),
    );
  const best = explorer.bestStep;
  const onclick = () => best && explorer.take(best);
  return [
    arrow("Start", "M4 3v10M12 3 7 8l5 5", explorer.transcript === "" ? undefined : ""),
    arrow("Back", "M10.5 3l-5 5 5 5", explorer.neighbour(-1)),
    arrow("Forward", "M5.5 3l5 5-5 5", explorer.neighbour(1)),
    html("button", { id: "best", disabled: !best, onclick }, "Best step"),
  ];
}

/** @param {Explorer} explorer */
export function failureNotice(explorer) {
  const { failure, refuge, isCurrent } = explorer;
  if (!failure) return null;
  const remedy =
    failure.refused && !isCurrent
      ? html("button", { onclick: () => explorer.go(refuge) }, "Back to the board")
      : html("button", { onclick: () => explorer.refresh() }, "Try again");
  return alertOf(failure.message, remedy);
}

/**
 * @param {Explorer} explorer
 * @param {Engine} engine
 */
export function enginePanel(explorer, { searching, scored, effort, deeper, error }) {
  const tally = `${effort} · ${withCommas(scored)} scored`;
  const button = {
    id: "deepen",
    title: deeper ? `Search this position at ${deeper}` : "This is the deepest search",
    disabled: !deeper,
    onclick: () => explorer.deepen(),
  };
  return [
    html(
      "div",
      { class: "row small" },
      searching ? working("Searching") : html("p", {}, error ? "Stopped" : "Settled"),
      html("p", { class: "muted" }, tally),
      html("button", button, "Search deeper"),
    ),
    error !== null && alertOf(error),
  ];
}

/**
 * @param {View} view
 * @param {boolean} hasLibrary
 */
export function legend(view, hasLibrary) {
  /** @type {Kind[]} */
  const doubts = view.engine || view.steps.some(({ value }) => !value) ? ["safe", "unknown"] : [];
  /** @type {Kind[]} */
  const kinds = ["win", "even", "loss", ...doubts];
  /** @type {(name: string, sign: string, meaning: string) => Node} */
  const flag = (name, sign, meaning) =>
    html("span", { class: "badge" }, html("span", { class: `tag ${name}` }, sign), meaning);
  return [
    ...kinds.map((kind) => badge(kind, KIND_NAMES[kind])),
    flag("rim", "", "best"),
    hasLibrary && flag("known", "✓", "in your library"),
    hasLibrary && flag("hole", "!", "leads to holes"),
  ];
}
