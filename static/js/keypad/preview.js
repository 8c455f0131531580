// Previews a hand's points and the deck check from the rules that the server sent. The server
// decides every score; a test holds this file to it.

/** @import { Hand, Left, Rules } from '../lib/types.js' */

const SUITS = { S: '♠', H: '♥', D: '♦', C: '♣' };
export const MAX_DECKS = 3;
export const DECK_WORDS = ['', 'one deck', 'two decks', 'three decks'];

/** @param {string} card as the server writes it: `K`, `10H`, `red Skip` */
export function rankName(card) {
  return card.replace(/^(red|yellow|green|blue) |[SHDC]$/, '');
}

/**
 * @param {string} card
 * @param {Rules} rules
 */
export function rankOf(card, rules) {
  const name = rankName(card);
  // A rule changed on another phone can take a rank away. The server then refuses the hand.
  return rules.ranks.find((rank) => rank.name === name)
    ?? { name, label: name, plural: name, value: 0, copies: 0, wild: false };
}

/** @param {string} card */
export function face(card) {
  return card.replace(/[SHDC]$/, (suit) => SUITS[/** @type {keyof SUITS} */ (suit)]);
}

/**
 * @param {Left | undefined} left
 * @param {Rules} rules
 */
export function worth(left, rules) {
  return Array.isArray(left) ? sum(left.map((card) => rankOf(card, rules).value)) : left ?? 0;
}

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((a, b) => a + b, 0);
}

/**
 * Who went out, or held least in a blocked hand. Nobody if all are level.
 * @param {Hand} hand
 * @param {Rules} rules
 */
export function winners(hand, rules) {
  if (hand.out) return [hand.out];
  const lowest = Math.min(...hand.seats.map((id) => worth(hand.left[id], rules)));
  const level = hand.seats.filter((id) => worth(hand.left[id], rules) === lowest);
  return level.length < hand.seats.length ? level : [];
}

/**
 * @param {Hand} hand
 * @param {Rules} rules
 * @returns {Record<string, number>}
 */
export function points(hand, rules) {
  const values = hand.seats.map((id) => worth(hand.left[id], rules));
  const best = winners(hand, rules);
  const times = hand.doubled && rules.double ? 2 : 1;
  return Object.fromEntries(hand.seats.map((id, at) => {
    if (rules.scoring === 'penalty') return [id, values[at] * times];
    const pot = sum(values) - values[at] * values.length;
    return [id, best.includes(id) ? Math.floor(pot / best.length) * times : 0];
  }));
}

/**
 * Why these cards cannot all be on the table, and how many decks would hold them.
 * @param {Hand} hand
 * @param {Rules} rules
 * @returns {{message: string, decks: number} | null}
 */
export function deckProblem(hand, rules) {
  const decks = Math.max(hand.decks ?? 1, rules.decks);
  const cards = Object.values(hand.left).flatMap((left) => (Array.isArray(left) ? left : []));
  let worst = null;
  for (const card of new Set(cards)) {
    const rank = rankOf(card, rules);
    const piles = [{ name: rank.plural, most: rank.copies, same: cards.filter((c) => rankOf(c, rules).name === rank.name) }];
    if (card !== rank.name) piles.push({ name: `of the ${face(card)}`, most: rank.copies / 4, same: cards.filter((c) => c === card) });
    for (const { name, most, same } of piles) {
      const needed = Math.ceil(same.length / most);
      if (needed <= (worst?.decks ?? decks)) continue;
      const hold = `${DECK_WORDS[decks]} ${decks > 1 ? 'hold' : 'holds'} only ${most * decks}`;
      worst = { message: `That makes ${same.length} ${name}, and ${hold}.`, decks: needed };
    }
  }
  return worst;
}
