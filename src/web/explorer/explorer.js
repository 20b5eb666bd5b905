// The position in view, and the ways to leave it. The address changes at once, and the view follows
// when the server has answered. In between the view is out of date, and no step is taken from it.

import {
  correctAddress,
  NO_GAME,
  positionQuery,
  readAddress,
  START,
  writeAddress,
} from "jouseki/explorer/address.js";
import { Draft } from "jouseki/explorer/draft.js";
import { isKnown } from "jouseki/explorer/parts.js";
import { ask, pause } from "jouseki/explorer/server.js";

/** @import { Address } from "jouseki/explorer/address.js" */
/** @import { Judgement, View } from "jouseki/explorer/answers.js" */
/** @import { Failure } from "jouseki/explorer/server.js" */

/**
 * Whether one transcript is the start of another, or all of it.
 * @param {string} start
 * @param {string} whole
 */
function leadsTo(start, whole) {
  return start === "" || `${whole} `.startsWith(`${start} `);
}

export class Explorer {
  address = readAddress();
  /** @type {View | null} */
  view = null;
  /** @type {Failure | null} of the last request */
  failure = null;
  /** @type {Judgement[]} The line so far, and then the steps that were taken back. */
  trail = [];
  draft = new Draft();

  /** The address that the view is for. */
  #viewed = START;
  #requests = 0;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    addEventListener("popstate", () => this.#arrive());
  }

  /** Whether the view is that of the address. */
  get isCurrent() {
    return this.view !== null && positionQuery(this.#viewed) === positionQuery(this.address);
  }

  /** Whether the server has yet to answer for the address. */
  get isLoading() {
    return !this.isCurrent && !this.failure;
  }

  /** The steps that lead to the position, or to the one that is on its way. */
  get transcript() {
    return this.view && this.isCurrent ? this.view.transcript : this.address.steps;
  }

  /** No step is the best while nothing is known of any. */
  get bestStep() {
    return this.view?.steps.some(isKnown) ? this.view.steps[0].step : undefined;
  }

  /** The last address that the server took, or else the start. */
  get refuge() {
    return this.#viewed;
  }

  /** @param {Partial<Address>} changes */
  go(changes) {
    writeAddress({ ...this.address, stones: "", ...changes });
    this.#arrive();
  }

  /**
   * Keeps as many of the first stones as the new rule allows.
   * @param {string} rule
   */
  changeRule(rule) {
    this.go({ rule, steps: "", stones: this.view?.stones.join(" ") ?? "", ...NO_GAME });
  }

  /** @param {string} step that the view allows */
  take(step) {
    if (this.isCurrent) this.go({ steps: `${this.transcript} ${step}`.trim() });
  }

  /**
   * Acts on an open point of the board.
   * @param {string} point
   */
  choose(point) {
    const choice = this.view && this.isCurrent && this.draft.choiceIn(this.view);
    if (!choice) return;
    if (choice.count === 1) this.take(`${choice.prefix} ${point}`.trim());
    else this.edit((draft) => draft.toggle(point));
  }

  /** @param {(draft: Draft) => void} change */
  edit(change) {
    change(this.draft);
    this.#onChange();
  }

  /** The steps of the line so far that the game under review, if there is one, does not have. */
  get ownSteps() {
    const inGame = new Set(this.view?.game?.judgements.map(({ after }) => after));
    return this.view?.line.judgements.filter(({ after }) => !inGame.has(after)) ?? [];
  }

  /** Whether the position is one of the game under review. */
  get isInGame() {
    const game = this.view?.game;
    if (!game) return false;
    if (this.isCurrent) return this.ownSteps.length === 0;
    return game.judgements.some(({ after }) => leadsTo(this.transcript, after));
  }

  /**
   * The steps that lead one back or one forward, if any do. Forward is along the best reading.
   * @param {-1 | 1} direction
   */
  neighbour(direction) {
    const here = this.transcript;
    const way = (this.isInGame && this.view?.game?.judgements) || this.trail;
    const others = way.filter(({ after }) => after !== here);
    if (direction > 0) {
      const ahead = others.filter(({ after }) => leadsTo(here, after));
      return (ahead.find((step) => step.in_best_reading) ?? ahead.at(0))?.after;
    }
    const behind = others.filter(({ after }) => leadsTo(after, here));
    return here === "" ? undefined : (behind.at(-1)?.after ?? "");
  }

  /** @param {-1 | 1} direction */
  move(direction) {
    const steps = this.neighbour(direction);
    if (steps !== undefined) this.go({ steps });
  }

  refresh() {
    return this.#follow("view");
  }

  deepen() {
    if (this.isCurrent && this.view?.engine?.deeper) this.#follow("deepen");
  }

  #arrive() {
    const before = this.address;
    this.address = readAddress();
    // The trainer may have taken the engine away from the position.
    const leavesTrainer = before.tab === "train" && this.address.tab !== "train";
    if (positionQuery(this.address) !== positionQuery(before) || leavesTrainer) {
      this.failure = null;
      this.refresh();
    }
    this.#onChange();
  }

  /**
   * Asks for the view, and again while the engine adds to it, until a newer request takes over.
   * @param {"view" | "deepen"} path
   * @param {boolean} isPoll
   */
  async #follow(path, isPoll = false) {
    const request = ++this.#requests;
    const query = positionQuery(this.address) + (isPoll ? "&poll=1" : "");
    const { answer, failure } = await ask(path, query, path === "deepen" ? "" : undefined);
    // New values would move a button away from under the finger that is pressing it.
    while (this.isCurrent && document.querySelector("button:active")) await pause();
    if (request !== this.#requests) return;
    this.failure = failure ?? null;
    if (answer) this.#accept(answer);
    this.#onChange();
    if (!answer?.engine?.searching || this.address.tab === "train") return;
    pause().then(() => {
      if (request === this.#requests) this.#follow("view", true);
    });
  }

  /** @param {View} view */
  #accept(view) {
    const isSameRule = view.rule.notation === this.view?.rule.notation;
    if (!isSameRule || view.transcript !== this.view?.transcript) this.draft = new Draft(view);
    const taken = view.line.judgements;
    const isOnTrail = isSameRule && taken.every(({ after }, i) => after === this.trail[i]?.after);
    this.trail = isOnTrail ? [...taken, ...this.trail.slice(taken.length)] : taken;
    this.view = view;
    if (this.address.stones) this.address = { ...this.address, steps: view.transcript, stones: "" };
    // A link then means the same to a server that was started with other options.
    this.address = { ...this.address, rule: view.rule.name, margin: String(view.margin) };
    this.#viewed = this.address;
    correctAddress(this.address);
  }
}
