// Putting an offer together. Its stones must be of different classes, since stones of one class
// are the same by symmetry.

/** @typedef {{ point: string, class: number }} Candidate */

/**
 * The points that cannot join an offer, because it has another stone of their class.
 * @param {Candidate[]} candidates
 * @param {string[]} selected
 */
export function mirrorsOf(candidates, selected) {
  const taken = new Set(
    candidates.filter(({ point }) => selected.includes(point)).map((stone) => stone.class),
  );
  return candidates
    .filter((stone) => taken.has(stone.class) && !selected.includes(stone.point))
    .map(({ point }) => point);
}

/**
 * The points whose choice would change an offer: its own stones, and those that may join them.
 * @param {Candidate[]} candidates
 * @param {string[]} selected
 * @param {number} count of the stones in a whole offer
 */
export function openPoints(candidates, selected, count) {
  if (selected.length >= count) return selected;
  const mirrors = mirrorsOf(candidates, selected);
  return candidates.map(({ point }) => point).filter((point) => !mirrors.includes(point));
}

/**
 * An offer with a stone added, or taken out if it was there.
 * @param {string[]} selected
 * @param {string} point
 */
export function toggled(selected, point) {
  return selected.includes(point)
    ? selected.filter((other) => other !== point)
    : [...selected, point];
}
