// A hand in words.
import { face, points, sum, winners, worth } from './preview.js';

/** @import { Hand, Left, Rules } from '../lib/types.js' */

/** @param {string[]} names */
export function spoken(names) {
  return names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names[names.length - 1]}` : names.join('');
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/**
 * @param {string} name
 * @param {string} verb
 */
export function does(name, verb) {
  return `${name} ${verb}${/^(you|i|we)$/i.test(name) ? '' : 's'}`;
}

/** @param {string} name for a line that must not wrap */
export function short(name) {
  return [...name].length <= 10 ? name : `${[...name].slice(0, 9).join('').trimEnd()}…`;
}

/**
 * `You +75`
 * @param {Hand} hand
 * @param {Rules} rules
 */
export function gains(hand, rules) {
  const scored = Object.entries(points(hand, rules)).filter(([, gain]) => gain);
  return scored.map(([id, gain]) => `${hand.names[id]} +${gain}`).join(', ') || 'no points';
}

/** @param {Left} left */
export function held(left) {
  return Array.isArray(left) ? left.map(face).join(', ') : counted(left, 'point');
}

/**
 * `You went out. Ada: A, 4, J, J. Bo: 50 points.`
 * @param {Hand} hand
 */
export function told(hand) {
  const left = hand.seats.filter((id) => id in hand.left).map((id) => `${hand.names[id]}: ${held(hand.left[id])}.`);
  return [`${hand.out ? hand.names[hand.out] : 'Nobody'} went out.`, ...left, ...(hand.doubled ? ['Doubled.'] : [])].join(' ');
}

/**
 * How a blocked hand's points come about, where the lowest collects.
 * @param {Hand} hand
 * @param {Rules} rules
 */
export function blockedArithmetic(hand, rules) {
  const best = winners(hand, rules);
  if (!best.length) return 'Everyone is level, so nobody scores.';
  const lowest = worth(hand.left[best[0]], rules);
  const over = hand.seats.filter((id) => !best.includes(id)).map((id) => worth(hand.left[id], rules) - lowest);
  const total = over.join(' + ') + (over.length > 1 ? ` = ${sum(over)}` : '');
  const share = best.length > 1 ? `, shared: ${Math.floor(sum(over) / best.length)} each` : '';
  return `Lowest: ${spoken(best.map((id) => hand.names[id]))}, with ${lowest}. The others are over by ${total}${share}.`;
}
