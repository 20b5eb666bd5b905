// The holes of the library that was named on the command line. A click on one opens it.

import { NO_GAME, settingsQuery } from "jouseki/explorer/address.js";
import { alertOf, longSearchNote, warningOf, working } from "jouseki/explorer/parts.js";
import { askUntilFound } from "jouseki/explorer/server.js";
import { html } from "jouseki/shared/dom.js";

/** @import { Holes } from "jouseki/explorer/answers.js" */
/** @import { Explorer } from "jouseki/explorer/explorer.js" */
/** @import { Outcome } from "jouseki/explorer/server.js" */

export class Library {
  /** @type {{ query: string, outcome?: Outcome<Holes> } | null} */
  #search = null;
  #seat = 0;
  #explorer;
  #onChange;

  /**
   * @param {Explorer} explorer
   * @param {() => void} onChange
   */
  constructor(explorer, onChange) {
    this.#explorer = explorer;
    this.#onChange = onChange;
  }

  /** Holes can take long to find, so this looks for them only while their tab is open. */
  follow() {
    const { address, view } = this.#explorer;
    const isStale =
      this.#search?.query !== settingsQuery(address) ||
      (this.#search.outcome?.answer && !view?.marks_holes && !view?.engine?.searching);
    if (address.tab !== "library") this.#search = null;
    else if (isStale) this.#find();
  }

  /**
   * @param {string} description
   * @param {string[]} warnings
   */
  tab(description, warnings) {
    const outcome = this.#search?.outcome;
    const retry = html("button", { onclick: () => this.#find() }, "Try again");
    return [
      html(
        "div",
        { class: "row heading" },
        html("p", { class: "muted small" }, description),
        !!outcome?.answer && this.#seatSwitch(outcome.answer),
      ),
      ...warnings.map(warningOf),
      !outcome && working("Looking for holes"),
      !outcome && !!this.#explorer.view?.engine && longSearchNote(),
      !!outcome?.failure && alertOf(outcome.failure.message, retry),
      ...(outcome?.answer ? this.#holes(outcome.answer[this.#seat]) : []),
    ];
  }

  async #find() {
    const search = { query: settingsQuery(this.#explorer.address) };
    this.#search = search;
    const outcome = await askUntilFound("holes", search.query, () => this.#search === search);
    // From now on, views mark the ways to the holes.
    if (outcome?.answer) await this.#explorer.refresh();
    if (!outcome || this.#search !== search) return;
    this.#search = { ...search, outcome };
    this.#onChange();
  }

  /** @param {Holes} seats */
  #seatSwitch(seats) {
    const buttons = seats.map(({ seat }, index) => {
      const onclick = () => {
        this.#seat = index;
        this.#onChange();
      };
      const isShown = String(index === this.#seat);
      return html("button", { "aria-pressed": isShown, onclick }, `${seat} player`);
    });
    return html("div", { class: "switch small", "data-key": "seats" }, ...buttons);
  }

  /** @param {Holes[number]} seat */
  #holes({ summary, holes }) {
    return [
      html("p", { id: "readiness", class: "small" }, summary),
      html("div", { id: "holes", class: "list" }, ...holes.map((hole) => this.#row(hole))),
    ];
  }

  /** @param {Holes[number]["holes"][number]} hole */
  #row({ steps, answer, to_learn }) {
    return html(
      "button",
      {
        class: "entry",
        "aria-current": steps === this.#explorer.address.steps && "true",
        onclick: () => this.#explorer.go({ steps, ...NO_GAME }),
      },
      html("span", { class: "name" }, steps, answer && html("small", {}, `Answer: ${answer}`)),
      html("span", { class: "muted small" }, `${to_learn} to learn`),
    );
  }
}
