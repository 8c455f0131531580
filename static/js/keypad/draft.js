// A hand being entered: who is being counted, and who is still to come.
import { rankName } from './preview.js';

/** @import { ApiGame, ApiHand, Draft, Hand, Left } from '../lib/types.js' */

/**
 * @param {Hand} hand
 * @returns {Draft}
 */
export function begin(hand) {
  const draft = { ...hand, left: { ...hand.left }, current: '', counting: false };
  select(draft, blanks(draft)[0] ?? holders(draft)[0]);
  return draft;
}

/**
 * Without what only the keypad needs.
 * @param {Hand} draft
 * @returns {Hand}
 */
export function handOf({ seats, names, out, left, doubled, decks, number, after, unseen }) {
  return { seats, names, out, left, doubled, decks, number, after, unseen };
}

/**
 * A stored hand, which the API gives by name.
 * @param {ApiHand} hand
 * @param {Record<string, string>} names
 * @returns {Hand}
 */
export function fromApi(hand, names) {
  const idOf = (/** @type {string} */ name) => Object.keys(names).find((id) => names[id] === name) ?? '';
  // Only cards whose names have no spaces come without commas.
  const cards = (/** @type {string} */ text) => text.split(/^[0-9AJQKSHDC ]+$/.test(text) ? ' ' : ', ');
  const left = Object.entries(hand.left).map(([name, held]) => [idOf(name), typeof held === 'string' ? cards(held) : held]);
  const out = hand.out === null ? null : idOf(hand.out);
  return { ...hand, seats: hand.seats.map(idOf), names, out, left: Object.fromEntries(left), after: null };
}

/** @param {ApiGame} game */
export function namesIn(game) {
  return Object.fromEntries(game.players.map(({ id, name }) => [id, name]));
}

/**
 * Whether two scorers could have made these of one hand, whatever the order of the cards, and
 * whether they gave cards or only values.
 * @param {Hand} mine
 * @param {ApiHand} hand
 * @param {ApiGame} game
 */
export function alike(mine, hand, game) {
  const theirs = fromApi(hand, namesIn(game));
  const value = (/** @type {Left | undefined} */ left) => (
    Array.isArray(left) ? left.reduce((total, card) => total + game.rules.values[rankName(card)], 0) : left);
  return mine.out === theirs.out && mine.seats.every((id) => value(mine.left[id]) === value(theirs.left[id]));
}

/**
 * Those with cards to count, round the table from whoever went out.
 * @param {Hand} hand
 */
export function holders({ seats, out }) {
  const at = out ? seats.indexOf(out) : -1;
  return at < 0 ? seats : [...seats.slice(at + 1), ...seats.slice(0, at)];
}

/** @param {Hand} hand */
export function blanks(hand) {
  return holders(hand).filter((id) => !(id in hand.left));
}

/**
 * The next player still to count, or nothing when it is time to save.
 * @param {Draft} draft
 */
export function upNext(draft) {
  const order = holders(draft);
  return order.slice(order.indexOf(draft.current) + 1).find((id) => !(id in draft.left));
}

/**
 * @param {Draft} draft
 * @param {string} id
 */
export function select(draft, id) {
  draft.current = id;
  draft.counting = typeof draft.left[id] === 'number';
}

/**
 * @param {Draft} draft
 * @param {string | null} out whose cards, if any were entered, are dropped
 */
export function setOut(draft, out) {
  draft.out = out;
  draft.choosing = false;
  if (out) delete draft.left[out];
  select(draft, blanks(draft)[0] ?? holders(draft)[0]);
}

/** @param {Draft} draft */
export function currentCards(draft) {
  const left = draft.left[draft.current];
  return Array.isArray(left) ? left : [];
}

/**
 * The same hand with the current player holding something else. No cards means not yet counted.
 * @param {Draft} draft
 * @param {Left} held
 * @returns {Draft}
 */
export function holding(draft, held) {
  const left = { ...draft.left, [draft.current]: held };
  if (Array.isArray(held) && !held.length) delete left[draft.current];
  return { ...draft, left };
}
