// The page of `explore`. It lays out the board and the panels, and redraws them on every change.

import { settingsQuery } from "jouseki/explorer/address.js";
import { decisionPanel } from "jouseki/explorer/decision.js";
import { Explorer } from "jouseki/explorer/explorer.js";
import { GameList } from "jouseki/explorer/games.js";
import { Header } from "jouseki/explorer/header.js";
import { Keyboard, keyList } from "jouseki/explorer/keys.js";
import { Library } from "jouseki/explorer/library.js";
import { linePanel } from "jouseki/explorer/line.js";
import { lacksScores, scoresNote } from "jouseki/explorer/parts.js";
import { ask } from "jouseki/explorer/server.js";
import { enginePanel, failureNotice, legend, navigation } from "jouseki/explorer/status.js";
import { stepsTab } from "jouseki/explorer/steps.js";
import { Training } from "jouseki/explorer/training.js";
import { Board } from "jouseki/shared/board.js";
import { html, show, update } from "jouseki/shared/dom.js";

/** @import { View } from "jouseki/explorer/answers.js" */
/** @import { Child } from "jouseki/shared/dom.js" */

const { answer: about } = await ask("about");
const explorer = new Explorer(draw);
const board = new Board((point) => explorer.choose(point));
const header = new Header(explorer, about?.rules ?? []);
const keyboard = new Keyboard(explorer, board);
const games = new GameList(explorer, draw, about?.longest_game ?? Infinity);
const library = new Library(explorer, draw);
const training = new Training(() => explorer.go({ tab: "" }));

const page = document.getElementById("page") ?? document.body;
const panels = {
  navigation: html("div", { class: "navigation" }),
  failure: html("div", { id: "failure" }),
  decision: html("div", { id: "decision", class: "panel" }),
  line: html("div", { id: "lines", class: "panel" }),
  engine: html("div", { id: "engine" }),
  tabs: html("div", { id: "tabs", class: "panel" }),
  scores: html("footer"),
  legend: html("p", { class: "legend" }),
};
const layout = html(
  "main",
  { id: "explorer", class: "layout" },
  html("div", { class: "table" }, board.element, keyboard.element),
  html(
    "div",
    { class: "side" },
    html("div", { class: "toolbar" }, panels.navigation, board.zoomButton),
    panels.failure,
    panels.decision,
    panels.line,
    panels.engine,
    panels.tabs,
    panels.scores,
  ),
  panels.legend,
);

/** @param {View} view */
function helpTab({ rule, margin }) {
  const values = `A stone's number is the points in which best play ends after it, for the player
    who decides. Within ${margin} of zero is even. The best stones have a white rim.`;
  return [
    html("p", {}, values),
    html("h3", {}, "Keys"),
    keyList(),
    html("h3", {}, rule.title),
    html("ol", {}, ...rule.instructions.map((sentence) => html("li", {}, sentence))),
  ];
}

/** @param {View} view */
function tabsPanel(view) {
  const description = about?.library;
  const warnings = about?.library_warnings ?? [];
  /** @type {Map<string, () => Child[]>} */
  const tabs = new Map();
  tabs.set("steps", () => stepsTab(explorer, board, view));
  tabs.set("review", () => games.tab());
  if (description) tabs.set("library", () => library.tab(description, warnings));
  tabs.set("help", () => helpTab(view));
  const open = tabs.has(explorer.address.tab) ? explorer.address.tab : "steps";
  const buttons = [...tabs.keys()].map((tab) => {
    const onclick = () => explorer.go({ tab });
    const state = { "data-tab": tab, "aria-selected": String(tab === open) };
    const warns = tab === "library" && warnings.length > 0;
    const sign = warns && html("span", { class: "tag", title: "It was read with warnings" }, "⚠");
    return html("button", { role: "tab", ...state, onclick }, tab, sign);
  });
  // The steps of another position are another list, which starts at its top.
  const key = open === "steps" ? `steps ${view.transcript}` : open;
  return [
    html("div", { role: "tablist" }, ...buttons),
    html("div", { role: "tabpanel", "data-key": key }, ...(tabs.get(open)?.() ?? [])),
  ];
}

/** @param {View} view */
function drawView(view) {
  board.draw(explorer.draft.sceneOf(view));
  update(panels.decision, ...decisionPanel(explorer, view));
  update(panels.line, ...linePanel(explorer, view));
  update(panels.engine, ...(view.engine ? enginePanel(explorer, view.engine) : []));
  update(panels.tabs, ...tabsPanel(view));
  update(panels.scores, !lacksScores(view) && scoresNote(view));
  update(panels.legend, ...legend(view, !!about?.library));
}

function draw() {
  const { view, address, failure, isCurrent } = explorer;
  const trains = address.tab === "train" && !failure;
  if (isCurrent) {
    training.follow(trains ? settingsQuery(address) : null);
    games.follow();
    if (about?.library) library.follow();
  } else {
    training.follow(null);
    board.highlight([]);
  }
  header.draw();
  // Only one board is in the page at a time, since their parts have the same ids.
  const body = trains ? training.element : layout;
  if (!body.isConnected) page.lastChild?.replaceWith(body);
  layout.ariaBusy = String(explorer.isLoading);
  layout.classList.toggle("out-of-date", !isCurrent);
  update(panels.navigation, ...navigation(explorer));
  update(panels.failure, failureNotice(explorer));
  if (view && (isCurrent || failure)) drawView(view);
  keyboard.catchUp();
}

show(page, header.element, layout);
draw();
games.listen();
keyboard.listen();
explorer.refresh();
