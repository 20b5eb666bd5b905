// The keyboard. The letters a to o start the name of a point, so the other keys lie beyond them.

import { html } from "jouseki/shared/dom.js";

/** @import { Explorer } from "jouseki/explorer/explorer.js" */
/** @import { Board } from "jouseki/shared/board.js" */

const KEYS = [
  ["← →", "Go back or forward, and to the start with Home"],
  ["Space", "Take the best step, or make the offer that is ready"],
  ["h8 Enter", "Place, offer or pick that stone"],
  ["3 Enter", "Declare that number"],
  ["↑ ↓", "Move a cursor on the board; Enter chooses, Esc leaves"],
  ["S", "Swap"],
  ["T", "Keep the colours"],
  ["X", "Switch between placing and offering"],
  ["Esc", "Clear the offer"],
  ["+", "Search deeper"],
  ["Z", "Zoom"],
  ["Ctrl-V", "Review the game on the clipboard"],
  ["?", "Show this help"],
];

export function keyList() {
  const entries = KEYS.flatMap(([keys, meaning]) => [
    html("dt", {}, ...keys.split(" ").map((key) => html("kbd", {}, key))),
    html("dd", {}, meaning),
  ]);
  return html("dl", { class: "keys" }, ...entries);
}

export class Keyboard {
  /** The point or the number that is being typed. */
  #typed = html("output", { id: "typed" });
  /** It stays until the next key or click. */
  #refusal = html("output", { id: "refusal" });
  element = html("div", {}, this.#typed, this.#refusal);

  /** @type {(() => unknown)[]} What keys have asked for while a view was on its way. */
  #waiting = [];
  #explorer;
  #board;

  /**
   * @param {Explorer} explorer
   * @param {Board} board
   */
  constructor(explorer, board) {
    this.#explorer = explorer;
    this.#board = board;
  }

  listen() {
    /** @type {(act: (key: string) => boolean) => (event: KeyboardEvent) => void} */
    const listener = (act) => (event) => {
      const isForOthers =
        event.altKey ||
        event.ctrlKey ||
        event.metaKey ||
        this.#explorer.address.tab === "train" ||
        document.activeElement?.matches("input, textarea, select");
      if (isForOthers || !act(event.key.toLowerCase())) return;
      event.preventDefault();
      event.stopPropagation();
    };
    // Typing comes before the board's own keys, and commands come after them.
    addEventListener("keydown", listener(this.#type.bind(this)), { capture: true });
    addEventListener("keydown", listener(this.#command.bind(this)));
    // A button that was clicked would otherwise take Space and Enter for itself.
    addEventListener("click", ({ detail }) => {
      const focused = document.activeElement;
      if (detail > 0 && focused instanceof HTMLButtonElement) focused.blur();
    });
    addEventListener("pointerdown", () => {
      this.#waiting = [];
      this.#refusal.value = "";
    });
  }

  /** Does what is waiting, as far as the first thing that needs another view. */
  catchUp() {
    while (this.#waiting.length > 0 && !this.#explorer.isLoading) this.#waiting.shift()?.();
  }

  /** @param {() => unknown} action */
  #inTurn(action) {
    this.#waiting.push(action);
    this.catchUp();
  }

  /**
   * Says whether the key was part of a point or a number.
   * @param {string} key
   */
  #type(key) {
    const typed = this.#typed.value;
    this.#refusal.value = "";
    if (/^[a-o]$/.test(key)) this.#setTyped(key);
    else if (/^\d$/.test(key)) this.#setTyped(typed.length < 3 ? typed + key : typed);
    else if (typed === "") return false;
    else if (key === "backspace") this.#setTyped(typed.slice(0, -1));
    else if (key === "escape") this.#setTyped("");
    else if (key === "enter") this.#enter(typed);
    else return false;
    return true;
  }

  /** @param {string} text */
  #setTyped(text) {
    this.#typed.value = text;
    this.#board.highlight([text]);
  }

  /** @param {string} text */
  #enter(text) {
    this.#setTyped("");
    this.#inTurn(() => {
      const { view, draft } = this.#explorer;
      if (view && draft.openIn(view).includes(text)) this.#explorer.choose(text);
      else if (!this.#takeIfLegal(`declare ${text}`)) this.#refuse(text);
    });
  }

  /**
   * Whatever was typed after a refused step was meant for another position.
   * @param {string} text
   */
  #refuse(text) {
    this.#waiting = [];
    this.#refusal.value = `${text} is not allowed here`;
  }

  /** @param {string} step */
  #takeIfLegal(step) {
    const isLegal = this.#explorer.view?.steps.some((legal) => legal.step === step);
    if (isLegal) this.#explorer.take(step);
    return isLegal;
  }

  #takeOfferOrBest() {
    const { view, draft, bestStep } = this.#explorer;
    const step = view && (draft.offerIn(view) ?? bestStep);
    if (step) this.#explorer.take(step);
  }

  #switchChoice() {
    const { view, draft } = this.#explorer;
    const other = view?.choices.findIndex((choice) => choice !== draft.choiceIn(view)) ?? -1;
    if (other >= 0) this.#explorer.edit(() => draft.switchTo(other));
  }

  /**
   * Says whether the key is a command.
   * @param {string} key
   */
  #command(key) {
    if (key === " " && document.activeElement?.matches("button")) return false;
    const explorer = this.#explorer;
    /** @type {Record<string, (() => unknown) | undefined>} */
    const onPosition = {
      arrowleft: () => explorer.move(-1),
      arrowright: () => explorer.move(1),
      home: () => explorer.go({ steps: "" }),
      " ": () => this.#takeOfferOrBest(),
      s: () => this.#takeIfLegal("swap"),
      t: () => this.#takeIfLegal("keep"),
      x: () => this.#switchChoice(),
      escape: () => explorer.edit((draft) => draft.clear()),
      "+": () => explorer.deepen(),
    };
    /** @type {typeof onPosition} */
    const onPage = {
      arrowup: () => this.#board.focus(),
      arrowdown: () => this.#board.focus(),
      z: () => this.#board.toggleZoom(),
      "?": () => explorer.go({ tab: "help" }),
    };
    const action = onPosition[key];
    if (action) this.#inTurn(action);
    else onPage[key]?.();
    return key in onPosition || key in onPage;
  }
}
