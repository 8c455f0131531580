// A scorer who is a moment behind another phone begins the same hand under the next number. This
// notes which hand such an entry could repeat.

/** @import { Game, Waiting } from '../lib/types.js' */

// Too soon for another hand to have been dealt and played.
const SAME_HAND_MS = 60000;

export class Arrivals {
  /** @param {Game} game */
  constructor(game) {
    this.hands = game.hands;
    /** @type {Set<string>} */
    this.ownKeys = new Set();
    /** @type {{id: string, at: number} | null} */
    this.theirs = null;
  }

  /**
   * @param {Game} game as the server has it
   * @param {Waiting[]} own
   */
  note({ hands, last, keys }, own) {
    for (const { key } of own) this.ownKeys.add(key);
    if (last && hands > this.hands && !this.ownKeys.has(keys[keys.length - 1])) this.theirs = { id: last, at: Date.now() };
    this.hands = hands;
  }

  /** @param {Game} game with this phone's waiting hands counted */
  justNow({ last }) {
    return this.theirs?.id === last && Date.now() - this.theirs.at < SAME_HAND_MS ? [last] : undefined;
  }
}
