// What the page shows is written in the fragment of its URL, so history and copied links work.

/** Each is empty unless it is given. The server then takes the rule and margin it started with. */
export const START = {
  rule: "",
  margin: "",
  steps: "",
  stones: "", // from another rule, until the server has turned them into steps
  game: "", // under review; the next three belong to it
  swaps: "",
  black: "",
  white: "",
  tab: "",
};

/** @typedef {typeof START} Address */

export const NO_GAME = { game: "", swaps: "", black: "", white: "" };

/**
 * A query with those of the fields that are not empty.
 * @param {Record<string, string>} fields
 */
function queryOf(fields) {
  return new URLSearchParams(Object.entries(fields).filter(([, text]) => text !== "")).toString();
}

/** @returns {Address} */
export function readAddress() {
  const given = new URLSearchParams(location.hash.slice("#".length));
  const fields = Object.keys(START).map((name) => [name, given.get(name) ?? ""]);
  return Object.fromEntries(fields);
}

/**
 * Adds an entry to the browser's history, unless the address is the present one.
 * @param {Address} address
 */
export function writeAddress(address) {
  const query = queryOf(address);
  if (query !== queryOf(readAddress())) history.pushState(null, "", `#${query}`);
}

/**
 * Changes the present entry of the browser's history.
 * @param {Address} address
 */
export function correctAddress(address) {
  const query = queryOf(address);
  if (query !== queryOf(readAddress())) history.replaceState(null, "", `#${query}`);
}

/**
 * The query that asks about the whole opening game.
 * @param {Address} address
 */
export function settingsQuery({ rule, margin }) {
  return queryOf({ rule, margin });
}

/**
 * The query that asks about the position.
 * @param {Address} address
 */
export function positionQuery({ rule, margin, steps, stones, game, swaps }) {
  return queryOf({ rule, margin, steps, stones, game, swaps });
}
