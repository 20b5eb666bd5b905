// Fetches the course for the rule and the margin, and hands it to the trainer.

import { alertOf, longSearchNote, working } from "jouseki/explorer/parts.js";
import { askUntilFound } from "jouseki/explorer/server.js";
import { html, show, update } from "jouseki/shared/dom.js";
import { withCommas } from "jouseki/shared/numbers.js";
import { mountTrainer } from "jouseki/trainer/trainer.js";

export class Training {
  element = html("div", { id: "training" });
  /** @type {{ query: string, unmount?: () => void } | null} */
  #session = null;
  #onLeave;

  /** @param {() => void} onLeave goes back to the board */
  constructor(onLeave) {
    this.#onLeave = onLeave;
  }

  /** @param {string | null} query for the course, or null to close the trainer */
  follow(query) {
    if (query === (this.#session?.query ?? null)) return;
    this.#session?.unmount?.();
    this.#session = null;
    show(this.element);
    if (query !== null) this.#open(query);
  }

  /** @param {string} query */
  async #open(query) {
    /** @type {{ query: string, unmount?: () => void }} */
    const session = { query };
    this.#session = session;
    this.#say(working("Looking for a repertoire"));
    const outcome = await askUntilFound("training", query, (scored) => {
      if (this.#session !== session) return false;
      const count = withCommas(scored);
      this.#say(
        working(`Looking for a repertoire. The engine has scored ${count} positions.`),
        longSearchNote(),
        html("button", { onclick: this.#onLeave }, "Back to the board"),
      );
      return true;
    });
    if (!outcome || this.#session !== session) return;
    if (outcome.failure) {
      const retry = html("button", { onclick: () => this.#open(query) }, "Try again");
      this.#say(alertOf(outcome.failure.message, retry));
      return;
    }
    show(this.element);
    session.unmount = mountTrainer(this.element, outcome.answer);
  }

  /** @param {Node[]} message */
  #say(...message) {
    update(this.element, html("div", { class: "panel waiting" }, ...message));
  }
}
