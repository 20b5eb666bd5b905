// The pupil's opponent for one round. It steers toward the card that is most urgent, and among
// cards that are as urgent toward the one that a real opponent would be likeliest to ask.
//
// Both are measured as costs, of which less is better. A little chance in each gives variety.

import { askingOf } from "jouseki/trainer/progress.js";
import { actionOf, ringOf, stonesOf } from "jouseki/trainer/steps.js";
import { bestOf, stonesIn } from "jouseki/trainer/worth.js";

/** @import { Branch, Course, Situation } from "jouseki/trainer/course.js" */
/** @import { Progress } from "jouseki/trainer/progress.js" */

// These are further apart than the steps of any line can cost.
const URGENCY = { missed: 0, due: 100, new: 200, resting: 300, known: 400 };
const CHANCE = { step: 1.5, offeredStone: 3, lastStone: 5, seenCard: 12 };
const CENTRAL_RINGS = 2;
const HOPELESS = 1000; // points

export class Opponent {
  #course;
  #situations;
  #progress;
  /** @type {{ here: number, beyond: number, branch: Branch }[]} for each situation */
  #plans = [];

  /**
   * @param {Course} course
   * @param {Situation[]} situations
   * @param {Progress} progress
   * @param {Set<string>} resting cards that were missed a moment ago, and wait for one round
   */
  constructor(course, situations, progress, resting) {
    this.#course = course;
    this.#situations = situations;
    this.#progress = progress;
    for (let at = situations.length - 1; at >= 0; at--) {
      const here = this.#urgencyOf(situations[at], resting);
      this.#plans[at] = { here, ...this.#planFrom(situations[at], here) };
    }
  }

  /**
   * Whether the pupil knows a situation's card, and there is a better one to ask after it.
   * @param {number} at
   */
  passesOver(at) {
    const { here, beyond } = this.#plans[at];
    return here >= URGENCY.known && beyond < here;
  }

  /**
   * @param {number} at
   * @returns {Branch}
   */
  branchAt(at) {
    const situation = this.#situations[at];
    const missed = this.#missedAfter(situation);
    return situation.branches.find(([step]) => step === missed) ?? this.#plans[at].branch;
  }

  /**
   * The stones of a legal offer.
   * @param {Situation} situation in which the pupil picks
   * @param {number} count
   */
  offer(situation, count) {
    const stones = stonesIn(this.#course.tables[situation.table ?? 0], this.#course.size);
    const missed = stonesOf(this.#missedAfter(situation) ?? "");
    const best = bestOf(stones).range.low;
    const ranked = stones.map((stone) => {
      const cost = this.#costOf(stone.point, best, stone.range.low, CHANCE.offeredStone);
      return { ...stone, cost: missed.includes(stone.point) ? -1 : cost };
    });
    /** @type {Map<number, string>} */
    const classes = new Map();
    for (const stone of ranked.sort((a, b) => a.cost - b.cost)) {
      if (classes.size < count && !classes.has(stone.class)) classes.set(stone.class, stone.point);
    }
    return [...classes.values()];
  }

  /**
   * The step of the opponent's after which the pupil missed a situation's card, if they did.
   * @param {Situation} situation
   */
  #missedAfter(situation) {
    const asking = askingOf(this.#course, situation);
    return asking ? this.#progress.missOf(asking)?.after : undefined;
  }

  /**
   * The cost of asking a situation's card. Chance varies the turn at which a card comes back.
   * @param {Situation} situation
   * @param {Set<string>} resting
   */
  #urgencyOf(situation, resting) {
    const asking = askingOf(this.#course, situation);
    if (!asking) return Infinity;
    if (resting.has(asking.card)) return URGENCY.resting;
    const standing = this.#progress.standingOf(asking);
    const isSeen = standing === "known" || standing === "due";
    return URGENCY[standing] + (isSeen ? CHANCE.seenCard * Math.random() : 0);
  }

  /**
   * The branch to take, and the cost of the best card that it leads to.
   * @param {Situation} situation
   * @param {number} here the cost of its own card, which a last stone of the opponent's leads to
   */
  #planFrom({ turn, card, branches }, here) {
    const isOwn = this.#course.turns[turn].own;
    const best = Math.max(...branches.map(([, points]) => -points));
    let plan = { beyond: Infinity, cost: Infinity, branch: branches[0] };
    for (const branch of branches) {
      const [step, points, to] = branch;
      const isLastStone = !isOwn && card !== undefined && actionOf(step) === "place";
      const chance = isLastStone ? CHANCE.lastStone : CHANCE.step;
      const cost = isOwn ? 0 : this.#costOf(step, best, -points, chance);
      const next = to === undefined ? undefined : this.#plans[to];
      const onward = next ? Math.min(next.here, next.beyond) : Infinity;
      const beyond = cost + (isLastStone ? here : onward);
      if (beyond < plan.beyond || (beyond === plan.beyond && cost < plan.cost)) {
        plan = { beyond, cost, branch };
      }
    }
    return plan;
  }

  /**
   * A step is less likely the more it gives up, and the further it is from the centre.
   * @param {string} step
   * @param {number} best the points of the opponent's best step
   * @param {number} points theirs after this one
   * @param {number} chance
   */
  #costOf(step, best, points, chance) {
    const limited = (/** @type {number} */ n) => Math.max(-HOPELESS, Math.min(HOPELESS, n));
    const [point] = stonesOf(step);
    const distance = point ? Math.max(0, ringOf(point, this.#course.size) - CENTRAL_RINGS) : 0;
    return Math.log1p((limited(best) - limited(points)) / 25) + distance + chance * Math.random();
  }
}
