// Draws a scene as the parts of an SVG picture, in which neighbouring points are 100 apart.

import { svg } from "jouseki/shared/dom.js";
import { centralSquare, colourOf, columnName, placeOf, pointsIn } from "jouseki/shared/points.js";
import { KIND_NAMES, shapeOf } from "jouseki/shared/value.js";

/** @import { Mark, Scene } from "jouseki/shared/board.js" */
/** @import { Square } from "jouseki/shared/points.js" */

const CELL = 100;
const STONE = 47; // radius
const LABEL = 68; // the most width that a mark has room for
const BORDER = 42; // that holds the coordinates
const RIM = 14; // on the other two sides
const PLATE = "M-26-42h52l16 16v52l-16 16h-52l-16-16v-52z"; // behind a quiet mark that is the best

/**
 * The picture's `viewBox` when it shows a part of the board. Rows count up, and SVG counts down.
 * @param {Square} part
 */
export function viewBoxOf({ x, y, side }) {
  const width = side * CELL + BORDER + RIM;
  return `${(x - 0.5) * CELL - BORDER} ${-(y + side - 0.5) * CELL - RIM} ${width} ${width}`;
}

/**
 * @param {string} id
 * @param {string} light
 * @param {string} dark
 */
function shading(id, light, dark) {
  return svg(
    "radialGradient",
    { id, cx: 0.36, cy: 0.3, r: 0.75 },
    svg("stop", { offset: 0, "stop-color": light }),
    svg("stop", { offset: 1, "stop-color": dark }),
  );
}

/**
 * The lines run a little past a side of the part where the board goes on.
 * @param {number} size
 * @param {Square} part
 */
function grid(size, { x, y, side }) {
  const from = (/** @type {number} */ start) => Math.max(0, start - 0.5) * CELL;
  const to = (/** @type {number} */ start) => Math.min(size - 1, start + side - 0.5) * CELL;
  const indices = [...Array(side).keys()];
  const lines = indices.map(
    (i) => `M${(x + i) * CELL} ${-from(y)}V${-to(y)}M${from(x)} ${-(y + i) * CELL}H${to(x)}`,
  );
  const left = (x - 0.5) * CELL - BORDER / 2;
  const bottom = -(y - 0.5) * CELL + BORDER / 2 - 4;
  return svg(
    "g",
    { class: "grid", "aria-hidden": "true" },
    svg("path", { d: lines.join("") }),
    ...indices.map((i) => svg("text", { x: (x + i) * CELL, y: bottom }, columnName(x + i))),
    ...indices.map((i) => svg("text", { x: left, y: -(y + i) * CELL }, String(y + i + 1))),
  );
}

/** @param {Square} square */
function allowedSquare({ x, y, side }) {
  const corner = { x: (x - 0.5) * CELL, y: -(y + side - 0.5) * CELL };
  const extent = { width: side * CELL, height: side * CELL, rx: 14 };
  return svg("rect", { class: "allowed", "data-side": side, ...corner, ...extent });
}

/**
 * @param {number} size
 * @param {string} point
 */
function isStar(size, point) {
  const { x, y } = placeOf(point);
  const isCorner = size > 9 && [x, y].every((line) => line === 3 || line === size - 4);
  return isCorner || (x === y && 2 * x === size - 1);
}

/**
 * @param {string} classes
 * @param {string} text
 */
function stoneOf(classes, text) {
  return svg(
    "g",
    { class: classes },
    svg("circle", { r: STONE }),
    text !== "" && svg("text", {}, text),
  );
}

/**
 * The names that hold, as a value for `class`.
 * @param {string} always
 * @param {Record<string, boolean | undefined>} states
 */
function classesOf(always, states) {
  return [always, ...Object.keys(states).filter((name) => states[name])].join(" ");
}

/** @param {Mark} mark */
function markOf({ kind, label = "", best, faint }) {
  // The sign of a bound is wider than a digit. Whatever the font, the longest labels are made to fit.
  const long = label.length > (/^[≥≤]/.test(label) ? 3 : 4);
  const fit = label.length > 4 && { textLength: LABEL, lengthAdjust: "spacingAndGlyphs" };
  const states = { best, faint, long, labelled: label !== "" };
  return svg(
    "g",
    { class: classesOf(`mark ${kind}`, states), "data-key": "mark" },
    !!best && ["loss", "unknown"].includes(kind) && svg("path", { class: "plate", d: PLATE }),
    shapeOf(kind),
    svg("text", fit || {}, label),
  );
}

/**
 * @param {string} name
 * @param {string} sign
 */
function flagOf(name, sign) {
  const attributes = { class: `flag ${name}`, "data-key": name };
  return svg("g", attributes, svg("circle", { r: 13 }), svg("text", {}, sign));
}

/**
 * @param {Scene} scene
 * @param {string} point
 * @param {Mark | undefined} mark
 * @param {Record<string, boolean>} states that the board adds to those of the scene
 */
function pointOf(scene, point, mark, states) {
  const { x, y } = placeOf(point);
  const index = scene.stones.indexOf(point);
  const has = (/** @type {string[] | undefined} */ points) => !!points?.includes(point);
  const [open, selected, offered] = [has(scene.open), has(scene.selected), has(scene.offered)];
  const last = index >= 0 && index === scene.stones.length - 1;
  const all = { ...states, open, selected, offered, last, disabled: has(scene.disabled) };
  const next = scene.colour ?? colourOf(scene.stones.length);
  const words = [
    point,
    index >= 0 && `${colourOf(index)} stone ${index + 1}`,
    offered && "offered",
    mark && (mark.description ?? `${KIND_NAMES[mark.kind]} ${mark.label ?? ""}`),
  ];
  return svg(
    "g",
    {
      id: `point-${point}`,
      class: classesOf("point", all),
      transform: `translate(${x * CELL} ${-y * CELL})`,
      role: "button",
      "aria-disabled": String(!open),
      "aria-pressed": selected && "true",
      "data-point": point,
    },
    svg("title", {}, words.filter(Boolean).join(", ")),
    isStar(scene.size, point) && !mark && svg("circle", { class: "star", r: 8 }),
    index >= 0 && stoneOf(`stone ${colourOf(index)}`, String(index + 1)),
    (offered || selected) && stoneOf(`stone ${next}`, ""),
    index < 0 && open && !offered && !selected && stoneOf(`ghost ${next}`, ""),
    !!mark && markOf(mark),
    !!mark?.known && flagOf("known", "✓"),
    !!mark?.hole && flagOf("hole", "!"),
    svg("rect", { class: "target", x: -49, y: -49, width: 98, height: 98, rx: 16 }),
  );
}

/**
 * @param {Scene} scene
 * @param {Square} part of the board that is shown
 * @param {(point: string) => Record<string, boolean>} statesOf
 */
export function drawingOf(scene, part, statesOf) {
  const { size, square = 0 } = scene;
  const marks = new Map(scene.marks?.map((mark) => [mark.point, mark]));
  return [
    svg(
      "defs",
      {},
      shading("black-stone", "#5a5d63", "#0b0c0e"),
      shading("white-stone", "#ffffff", "#d3d1ca"),
    ),
    square > 0 && square < size && allowedSquare(centralSquare(size, square)),
    grid(size, part),
    ...pointsIn(part).map((point) => pointOf(scene, point, marks.get(point), statesOf(point))),
  ];
}
