// Has the server read the games that the user gave, and lists them. A click on one reviews it.

import { NO_GAME, settingsQuery } from "jouseki/explorer/address.js";
import { intakeForm, listenForGames } from "jouseki/explorer/intake.js";
import { alertOf, warningOf, working } from "jouseki/explorer/parts.js";
import { ask } from "jouseki/explorer/server.js";
import { html } from "jouseki/shared/dom.js";
import { counted, withCommas } from "jouseki/shared/numbers.js";

/** @import { Games } from "jouseki/explorer/answers.js" */
/** @import { Explorer } from "jouseki/explorer/explorer.js" */
/** @import { Outcome } from "jouseki/explorer/server.js" */
/** @typedef {Games["games"][number]} Game */

const ROWS_AT_A_TIME = 100;
const HINT = `You can also drop a file anywhere on the page, or press Ctrl-V. It may be a list of
  moves, a transcript, or an SGF, RenLib, RenjuNet or PlayOK file.`;

/**
 * Puts the name of a file into a message about it, which the server knows only as "the game".
 * @param {string} message
 * @param {Blob} body
 */
function withName(message, body) {
  if (!(body instanceof File)) return message;
  const named = message.replace(/^the game\b/gm, () => body.name);
  return named === message ? `${body.name}: ${message}` : named;
}

export class GameList {
  /** @type {{ body: Blob, rule: string, outcome?: Outcome<Games> } | null} */
  #source = null;
  #rows = ROWS_AT_A_TIME;
  #explorer;
  #onChange;
  #limit;

  /**
   * @param {Explorer} explorer
   * @param {() => void} onChange
   * @param {number} limit the most bytes that the server takes
   */
  constructor(explorer, onChange, limit) {
    this.#limit = limit;
    this.#explorer = explorer;
    this.#onChange = onChange;
  }

  listen() {
    listenForGames((body) => this.#open(body));
  }

  /** Reads the games again if the rule has changed, since it decides which of them are legal. */
  follow() {
    const source = this.#source;
    if (source && source.rule !== this.#explorer.address.rule) this.#read(source.body);
  }

  tab() {
    const form = intakeForm((body) => this.#open(body));
    if (!this.#source) return [form, html("p", { class: "muted small" }, HINT)];
    const { body, outcome } = this.#source;
    if (!outcome) return [form, working("Reading")];
    if (outcome.failure) return [form, alertOf(withName(outcome.failure.message, body))];
    const { games, warnings } = outcome.answer;
    return [form, ...warnings.map((text) => warningOf(withName(text, body))), ...this.#list(games)];
  }

  /**
   * Ends any earlier review and lists the games. If there is only one, it is reviewed at once.
   * @param {Blob} body
   */
  async #open(body) {
    const { game, steps } = this.#explorer.address;
    this.#explorer.go({ ...NO_GAME, steps: game ? "" : steps, tab: "review" });
    const answer = await this.#read(body);
    if (answer?.games.length !== 1 || answer.games[0].illegal) return;
    this.#review(answer.games[0], answer.warnings.length > 0 ? "review" : "steps");
  }

  /**
   * The result is undefined if there is none, or if a newer one was asked for.
   * @param {Blob} body
   */
  async #read(body) {
    const { address } = this.#explorer;
    const source = { body, rule: address.rule };
    this.#source = source;
    this.#rows = ROWS_AT_A_TIME;
    this.#onChange();
    const message = `the game has more than the ${withCommas(this.#limit)} bytes that fit`;
    const outcome =
      body.size > this.#limit
        ? { failure: { message, refused: true } }
        : await ask("games", settingsQuery(address), body);
    if (this.#source !== source) return undefined;
    this.#source = { ...source, outcome };
    this.#onChange();
    return outcome.answer;
  }

  /**
   * @param {Game} game
   * @param {string} tab
   */
  #review({ game, swaps, black, white, end }, tab) {
    this.#explorer.go({ game, swaps, black, white, steps: end, tab });
  }

  /** @param {Game[]} games */
  #list(games) {
    const rows = games.slice(0, this.#rows).map((game) => this.#row(game));
    const more = () => {
      this.#rows += ROWS_AT_A_TIME;
      this.#onChange();
    };
    const rest = games.length - rows.length;
    return [
      html("h3", {}, counted(games.length, "game")),
      html("div", { id: "games", class: "list", "data-key": "games" }, ...rows),
      rest > 0 && html("button", { onclick: more }, "Show more"),
    ];
  }

  /** @param {Game} game */
  #row(game) {
    const { address } = this.#explorer;
    const { place, black, white, opening, mistake, illegal } = game;
    const isOpen = address.game === game.game && address.black === black && address.white === white;
    const title = black || white ? `${black || "?"} – ${white || "?"}` : game.game;
    return html(
      "button",
      {
        class: "entry",
        disabled: illegal !== null,
        "aria-current": isOpen && "true",
        onclick: () => this.#review(game, "review"),
      },
      html("span", { class: "name" }, html("b", {}, title), html("small", {}, illegal ?? opening)),
      !!mistake && html("span", { class: "mistake small", title: "First mistake" }, `${mistake}?`),
      html("span", { class: "muted small" }, place),
    );
  }
}
