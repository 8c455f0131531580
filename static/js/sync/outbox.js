// Hands kept on the phone until the server has them. They go in order, and each one's key makes
// sending it twice harmless.
import { alike } from '../keypad/draft.js';
import { GROUP } from '../lib/group.js';
import { api, entry, problemOf, Refused } from '../lib/server.js';
import { keep, load, newKey, outlivesPage } from '../lib/store.js';

/** @import { ApiGame, Hand, Waiting } from '../lib/types.js' */

// These say nothing against the hand, so it is sent again by itself.
const PASSING = [0, 401, 403, 408, 429];

export class Outbox {
  /** @param {string} gameId */
  constructor(gameId, group = GROUP) {
    this.group = group;
    this.path = `/games/${gameId}`;
    this.shelf = `outbox.${gameId}`;
  }

  /**
   * Read afresh each time, since another tab shares it.
   * @returns {Waiting[]}
   */
  get all() {
    return load(this.shelf, this.group) ?? [];
  }

  get hands() {
    return this.all.filter((hand) => !hand.withdrawn);
  }

  get safe() {
    return outlivesPage(this.shelf, this.group);
  }

  /**
   * @param {string} [path] under the game's own
   * @param {string} [method]
   * @param {object} [body]
   */
  ask(path = '', method = undefined, body = undefined) {
    return api(this.path + path, method, body, this.group);
  }

  /** @param {(hands: Waiting[]) => Waiting[]} edit */
  update(edit) {
    const hands = edit(this.all);
    keep(this.shelf, hands.length ? hands : null, this.group);
  }

  /** @param {Hand} hand */
  add(hand) {
    // An undone hand that never left the phone has nothing to take back on the server.
    this.update((hands) => [...hands.filter((old) => old.tried || !old.withdrawn), { ...hand, key: newKey() }]);
  }

  /**
   * @param {string} key
   * @param {Partial<Waiting>} changes
   */
  mark(key, changes) {
    this.update((hands) => hands.map((hand) => (hand.key === key ? { ...hand, ...changes } : hand)));
  }

  /**
   * Undo a hand. It stays in line, so that it is removed from the server if it did get there.
   * @param {Waiting} old
   * @param {Hand} [instead] what takes its place
   */
  withdraw(old, instead) {
    const successor = instead && { ...instead, key: newKey() };
    const marked = (/** @type {Waiting} */ hand) => [{ ...hand, withdrawn: true, replaced: !!instead, refusal: undefined }, ...(successor ? [successor] : [])];
    this.update((hands) => {
      const line = hands.some((hand) => hand.key === old.key) ? hands : [{ ...old, tried: true }, ...hands];
      return follow(line.flatMap((hand) => (hand.key === old.key ? marked(hand) : [hand])), old.key, successor?.key ?? old.after);
    });
    if (!instead) this.editBehind(old.key, (hand) => ({ ...hand, number: hand.number - 1 }));
  }

  /** @param {string} key of an undone hand */
  putBack(key) {
    const back = this.all.find((hand) => hand.key === key);
    if (!back?.withdrawn) return;
    this.mark(key, { withdrawn: false });
    this.editBehind(key, (hand) => ({ ...hand, number: hand.number + 1, after: hand.after === back.after ? key : hand.after }));
  }

  /**
   * @param {string} key
   * @param {(hand: Waiting) => Waiting} edit for each hand after that one
   */
  editBehind(key, edit) {
    this.update((hands) => {
      const place = hands.findIndex((hand) => hand.key === key);
      return hands.map((hand, at) => (at > place ? edit(hand) : hand));
    });
  }

  /**
   * @param {string} key of a hand that is settled
   * @param {string | null} [standIn] what the next hand follows, if not this one
   */
  drop(key, standIn) {
    this.update((hands) => follow(hands.filter((hand) => hand.key !== key), key, standIn === undefined ? key : standIn));
  }

  /**
   * Send until the line is empty or halted at a refusal. Throws when the trouble is a passing one.
   * @param {(hand: Waiting, game: ApiGame) => void} [onSent]
   */
  async flush(onSent) {
    for (let [hand] = this.all; hand && !hand.refusal; [hand] = this.all) {
      try {
        if (hand.withdrawn) await this.takeBack(hand);
        else if (hand.unseen?.length) await this.compare(hand);
        else await this.send(hand, onSent);
      } catch (error) {
        const problem = problemOf(error);
        if (PASSING.includes(problem.status) || problem.status >= 500) throw error;
        if (!hand.withdrawn) this.mark(hand.key, { refusal: problem, tried: false });
        else if (problem.code !== 'stale_revision') this.drop(hand.key);
      }
    }
  }

  /**
   * The server would take it as the next hand, so only the phone can ask whether it is one.
   * @param {Waiting} hand
   */
  async compare(hand) {
    /** @type {ApiGame} */
    const game = await this.ask();
    if (game.hands.some((other) => hand.unseen?.includes(other.id) && alike(hand, other, game))) {
      throw new Refused({ status: 409, code: 'same_hand', detail: 'Another phone had saved a hand like it.' });
    }
    this.mark(hand.key, { unseen: undefined });
  }

  /**
   * @param {Waiting} hand
   * @param {(hand: Waiting, game: ApiGame) => void} [onSent]
   */
  async send(hand, onSent) {
    this.mark(hand.key, { tried: true });
    const game = await this.ask('/hands', 'POST', { ...entry(hand), key: hand.key, after: hand.after });
    // Undone while it was on its way: it stays in line, to be taken back.
    if (this.all.some((other) => other.key === hand.key && other.withdrawn)) return;
    this.drop(hand.key);
    onSent?.(hand, game);
  }

  /** @param {Waiting} hand */
  async takeBack(hand) {
    if (hand.tried) {
      /** @type {ApiGame} */
      const game = await this.ask();
      const stored = game.hands.find((other) => other.key === hand.key);
      if (this.hands.some((other) => other.key === hand.key)) return;
      if (stored) await this.ask(`/hands/${stored.number}?revision=${game.revision}`, 'DELETE');
    }
    this.drop(hand.key);
  }
}

/**
 * @param {Waiting[]} hands
 * @param {string} key
 * @param {string | null} standIn
 */
function follow(hands, key, standIn) {
  return hands.map((hand) => (hand.after === key ? { ...hand, after: standIn } : hand));
}
