// A board on which points are chosen by click, touch or keys. It knows no rule: each scene that it
// is given says which points are open. On a small screen it starts zoomed in on the stones.

import { html, svg, update } from "jouseki/shared/dom.js";
import { drawingOf, viewBoxOf } from "jouseki/shared/drawing.js";
import {
  centralSquare,
  placeOf,
  pointAt,
  pointsAround,
  pointsIn,
  squareAround,
} from "jouseki/shared/points.js";

/**
 * @typedef {object} Mark
 * @property {string} point
 * @property {import("jouseki/shared/value.js").Kind} kind
 * @property {string} [label] a few characters, such as "+177"
 * @property {string} [description] for a tooltip and a screen reader, in place of those two
 * @property {boolean} [best] makes it stand out
 * @property {boolean} [faint] makes it recede
 * @property {boolean} [known] puts a tick at one corner
 * @property {boolean} [hole] puts a warning at another
 */

/**
 * @typedef {object} Scene
 * @property {number} size
 * @property {string[]} stones in the order of play
 * @property {"black" | "white"} [colour] of the next stone, if it does not follow from the order
 * @property {number} [square] the side of the central square that is allowed
 * @property {string[]} [open] the points that can be chosen
 * @property {string[]} [offered] stones that wait for a pick
 * @property {string[]} [selected] stones of an offer in the making
 * @property {string[]} [disabled] points that are faded, such as the mirror images of those
 * @property {Mark[]} [marks]
 */

const ZOOMED_SIDE = 9;

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Board {
  /** @type {Scene} */
  #scene = { size: 15, stones: [] };
  #zoomed = matchMedia("(max-width: 600px), (max-height: 600px)").matches;
  /** @type {string | null} */
  #cursor = null;
  /** @type {string[]} */
  #highlighted = [];
  #onChoose;

  #picture = svg("svg", {
    tabindex: 0,
    role: "application",
    "aria-label": "Board. The arrow keys move, Enter chooses a point, and Escape leaves.",
    onclick: (event) => this.#choose(event.target.closest("[data-point]")?.dataset.point),
    onkeydown: (event) => this.#press(event),
    onfocus: () => this.#moveCursor(this.#scene.stones.at(-1) ?? this.#centre()),
    onblur: () => this.#moveCursor(null),
    // A click leaves the arrow keys to the page.
    onmousedown: (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
      this.#picture.blur();
    },
  });

  /** The board itself. It is square, and as wide as its parent. */
  element = html("div", { class: "board" }, this.#picture);

  /** Switches between the whole board and its busy part. The page decides where it goes. */
  zoomButton = html("button", { class: "zoom", onclick: () => this.toggleZoom() });

  /** @param {(point: string) => void} onChoose is called for open points only */
  constructor(onChoose) {
    this.#onChoose = onChoose;
    this.#redraw();
  }

  /** @param {Scene} scene */
  draw(scene) {
    this.#scene = scene;
    this.#redraw();
  }

  /**
   * Puts a frame round some points, and round no others.
   * @param {string[]} points
   */
  highlight(points) {
    this.#highlighted = points;
    for (const element of this.#picture.querySelectorAll("[data-point]")) {
      const point = element.getAttribute("data-point") ?? "";
      element.classList.toggle("highlighted", points.includes(point));
    }
  }

  /** Gives the arrow keys to the board's cursor. */
  focus() {
    this.#picture.focus();
  }

  toggleZoom() {
    this.#zoomed = !this.#zoomed;
    this.#redraw();
  }

  #centre() {
    return pointAt(centralSquare(this.#scene.size, 1));
  }

  #part() {
    const { size, stones, square = 0, offered = [], selected = [] } = this.#scene;
    if (!this.#zoomed) return centralSquare(size, size);
    const allowed = square < size ? pointsIn(centralSquare(size, square)) : [];
    const near = stones.flatMap((stone) => pointsAround(size, stone));
    const needed = [...near, ...offered, ...selected, ...allowed];
    return squareAround(size, this.#cursor ? [...needed, this.#cursor] : needed, ZOOMED_SIDE);
  }

  #redraw() {
    const part = this.#part();
    this.#picture.setAttribute("viewBox", viewBoxOf(part));
    this.#picture.classList.toggle("crowded", part.side > ZOOMED_SIDE + 2);
    const statesOf = (/** @type {string} */ point) => ({
      cursor: point === this.#cursor,
      highlighted: this.#highlighted.includes(point),
    });
    update(this.#picture, ...drawingOf(this.#scene, part, statesOf));
    this.zoomButton.textContent = this.#zoomed ? "Whole board" : "Zoom in";
    this.zoomButton.hidden = this.#scene.size <= ZOOMED_SIDE;
  }

  /** @param {string | null | undefined} point */
  #choose(point) {
    if (point && this.#scene.open?.includes(point)) this.#onChoose(point);
  }

  /** @param {string | null} point */
  #moveCursor(point) {
    this.#cursor = point;
    if (point) this.#picture.setAttribute("aria-activedescendant", `point-${point}`);
    else this.#picture.removeAttribute("aria-activedescendant");
    this.#redraw();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) {
      const { x, y } = placeOf(this.#cursor ?? this.#centre());
      const within = (/** @type {number} */ n) => Math.max(0, Math.min(this.#scene.size - 1, n));
      this.#moveCursor(pointAt({ x: within(x + arrow[0]), y: within(y + arrow[1]) }));
    } else if (event.key === "Enter") {
      this.#choose(this.#cursor);
    } else if (event.key === "Escape") {
      this.#picture.blur();
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }
}
