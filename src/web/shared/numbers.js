// Counts as text, written as the program writes them.

/** @param {number} count */
export function withCommas(count) {
  return count.toLocaleString("en");
}

/**
 * Such as "1 game" or "1,200 games".
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`;
}
