// Spaced repetition. Each card that has been asked is in a box. A right answer when it is due moves
// it to the next box, where it waits longer, and a miss sends it back to the first.
//
// A card is a position, which may be asked at several turns: with either colour, or after different
// numbers have been declared. Any of them counts, but a miss is mended only at its own turn.

/** @import { Course, Seat, Situation } from "jouseki/trainer/course.js" */
/** @import { Store } from "jouseki/trainer/storage.js" */
/** @typedef {"new" | "missed" | "due" | "known"} Standing */

/**
 * One way to ask a card.
 * @typedef {object} Asking
 * @property {string} card
 * @property {string} turn its name
 * @property {string} [after] the opponent's last stone or offer, where the turn has many
 */

/**
 * @typedef {object} Entry
 * @property {number} box
 * @property {number} due a time, in milliseconds
 * @property {{ turn: string, after?: string }[]} misses that have not been mended
 */

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const WAITS = [0, 10 * MINUTE, ...[1, 3, 7, 21, 60, 180].map((days) => days * DAY)];
const BOX_IF_KNOWN_AT_SIGHT = 2;

/** @param {any} entry as it was stored */
function isWhole(entry) {
  const isMiss = (/** @type {any} */ miss) => miss && typeof (miss.after ?? "") === "string";
  const hasMisses = Array.isArray(entry?.misses) && entry.misses.every(isMiss);
  return hasMisses && entry.box in WAITS && entry.due > 0;
}

/**
 * @param {number} box
 * @param {Entry["misses"]} misses
 * @returns {Entry} of a card that goes into that box now
 */
function entryIn(box, misses = []) {
  return { box, due: Date.now() + WAITS[box], misses };
}

/**
 * @param {Course} course
 * @param {Situation} situation
 * @returns {Asking | null} null if it asks no card
 */
export function askingOf({ turns }, { card, turn }) {
  return card === undefined ? null : { card, turn: turns[turn].name };
}

/**
 * The turns at which each card is asked.
 * @param {Course} course
 * @param {Situation[]} situations
 */
function cardsOf(course, situations) {
  /** @type {Map<string, string[]>} */
  const cards = new Map();
  for (const situation of situations) {
    const asking = askingOf(course, situation);
    if (asking) cards.set(asking.card, [...(cards.get(asking.card) ?? []), asking.turn]);
  }
  return cards;
}

export class Progress {
  #store;
  #name;
  #cards;
  /** @type {Map<string, Entry>} It may have cards of other repertoires for the same rule. */
  #entries;

  /**
   * @param {Store} store
   * @param {Course} course
   * @param {Seat} seat
   */
  constructor(store, course, seat) {
    this.#store = store;
    this.#name = `${course.rule}, board ${course.size}, ${seat}`;
    this.#cards = cardsOf(course, course.seats[seat] ?? []);
    this.#entries = this.#load();
  }

  /** Reads the store again, since another tab may have written to it. */
  refresh() {
    this.#entries = this.#load();
  }

  /**
   * A card that was missed only at other turns counts as known at this one.
   * @param {Asking} asking
   * @returns {Standing}
   */
  standingOf(asking) {
    const standing = this.#standingOf(asking.card);
    return standing === "missed" && !this.missOf(asking) ? "known" : standing;
  }

  /**
   * How a card was missed at a turn, until that has been mended.
   * @param {Asking} asking
   */
  missOf({ card, turn }) {
    return this.#missesOf(card).find((miss) => miss.turn === turn);
  }

  /** How many cards are known, due and new, and when the first known one falls due. */
  summary() {
    const summary = { known: 0, due: 0, new: 0, next: Infinity };
    for (const card of this.#cards.keys()) {
      const standing = this.#standingOf(card);
      summary[standing === "missed" ? "due" : standing]++;
      summary.next = Math.min(summary.next, this.#entries.get(card)?.due ?? Infinity);
    }
    return summary;
  }

  /** @param {Asking} asking */
  pass(asking) {
    this.#change(asking, (entry, misses) => {
      if (!entry) return entryIn(BOX_IF_KNOWN_AT_SIGHT);
      if (this.standingOf(asking) === "known") return entry;
      if (misses.length > 0) return entryIn(0, misses);
      return entryIn(Math.min(entry.box + 1, WAITS.length - 1));
    });
  }

  /** @param {Asking} asking */
  miss(asking) {
    const { turn, after } = asking;
    this.#change(asking, (_, misses) => entryIn(0, [...misses, { turn, after }]));
  }

  reset() {
    this.#entries.clear();
    this.#save();
  }

  /**
   * @param {string} card
   * @returns {Standing}
   */
  #standingOf(card) {
    const entry = this.#entries.get(card);
    if (!entry) return "new";
    if (this.#missesOf(card).length > 0) return "missed";
    return entry.due <= Date.now() ? "due" : "known";
  }

  /**
   * A miss at a turn that only another repertoire has is left out, as it could never be mended.
   * @param {string} card
   */
  #missesOf(card) {
    const misses = this.#entries.get(card)?.misses ?? [];
    return misses.filter(({ turn }) => this.#cards.get(card)?.includes(turn));
  }

  /**
   * @param {Asking} asking
   * @param {(entry: Entry | undefined, otherMisses: Entry["misses"]) => Entry} changed
   */
  #change({ card, turn }, changed) {
    this.refresh();
    const otherMisses = this.#missesOf(card).filter((miss) => miss.turn !== turn);
    this.#entries.set(card, changed(this.#entries.get(card), otherMisses));
    this.#save();
  }

  #save() {
    this.#store.write(this.#name, JSON.stringify(Object.fromEntries(this.#entries)));
  }

  /** @returns {Map<string, Entry>} without whatever is damaged */
  #load() {
    try {
      const entries = Object.entries(JSON.parse(this.#store.read(this.#name) ?? "{}"));
      return new Map(entries.filter(([, entry]) => isWhole(entry)));
    } catch {
      return new Map();
    }
  }
}
