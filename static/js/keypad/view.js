// Draws the keypad from a draft.
import { button, el, named } from '../lib/dom.js';
import { blanks, currentCards, holders, upNext } from './draft.js';
import { blockedArithmetic, gains, held } from './phrases.js';
import { DECK_WORDS, face, points, rankOf, worth } from './preview.js';

/** @import { Draft, Rules } from '../lib/types.js' */
/** @typedef {{message: string, decks?: number} | null} Warning */

/**
 * @param {Draft} draft
 * @param {Rules} rules
 * @param {string} title
 * @param {Warning} warning
 * @param {Node | undefined} status
 * @param {string} news
 */
export function drawKeypad(draft, rules, title, warning, status, news = '') {
  return el('section', { class: 'keypad', role: 'main', 'aria-labelledby': 'keypad-title', tabindex: '-1' },
    el('div', { class: 'bar' },
      el('h1', { id: 'keypad-title' }, title),
      el('span', { class: 'aside' }),
      status,
      el('button', { type: 'button', id: 'type', 'data-do': 'type', 'aria-label': 'Type cards' }, 'Type'),
      el('button', { type: 'button', id: 'cancel', 'data-do': 'cancel' }, 'Cancel')),
    el('ul', { class: `holders${draft.seats.some((id) => draft.names[id].length > 5) ? ' roomy' : ''}` },
      // With six players there is no room for this row, and Fix leads to the same choice.
      !draft.out && draft.seats.length < 6 && el('li', { class: 'out', 'data-do': 'who' },
        el('button', { type: 'button', class: 'holder nobody', 'aria-label': 'Nobody went out. Change' }, 'Nobody went out')),
      ...[...(draft.out ? [draft.out] : []), ...holders(draft)].map((id) => row(draft, rules, id))),
    el('div', { class: 'says' },
      el('p', { role: 'status', class: warning ? 'error' : '' }, !warning && news && el('span', { class: 'error' }, `${news} `), warning?.message ?? explanation(draft, rules)),
      !!warning?.decks && button(`We use ${DECK_WORDS[warning.decks]}`, 'decks', { id: 'more-decks' }),
      rules.double && button('×2', 'double', {
        id: 'double', 'aria-pressed': String(draft.doubled), 'aria-label': `×2: double${rules.doubleFor ? ` for ${rules.doubleFor}` : ''}`,
      })),
    el('div', { class: 'dock' },
      keys(draft, rules),
      el('button', { type: 'button', class: 'button primary wide onward', 'data-do': 'onward' },
        el('span', { class: 'clip' }, onwardLabel(draft, rules)))));
}

/**
 * @param {Draft} draft
 * @param {Rules} rules
 * @param {string} id
 */
function row(draft, rules, id) {
  const [name, left, current] = [draft.names[id], draft.left[id], id === draft.current];
  const gain = rules.scoring === 'collect' && (draft.out || !blanks(draft).length) ? points(draft, rules)[id] : 0;
  const who = el('b', {}, named(name));
  if (id === draft.out) {
    const figure = rules.scoring === 'collect' ? `+${gain}` : '0';
    return el('li', { id: `holder-${id}`, class: 'out', 'data-do': 'who' },
      el('button', { type: 'button', class: 'holder', 'aria-label': `${name} went out. Change` },
        who, ' ', el('span', { class: 'muted' }, 'went out')),
      el('strong', {}, figure));
  }
  const value = left === undefined ? '' : String(worth(left, rules));
  const waiting = current && draft.counting ? 'key in points' : current ? 'tap the cards' : 'to count';
  return el('li', { id: `holder-${id}`, class: current ? 'current' : '', 'data-do': 'select', 'data-value': id },
    el('button', { type: 'button', class: 'holder', 'aria-current': current && 'true' },
      who, ' ',
      Array.isArray(left) ? cards(left, rules) : el('span', { class: 'muted' }, left === undefined ? waiting : 'points')),
    current && (Array.isArray(left) || !draft.out)
      && el('button', { type: 'button', class: 'mend', 'data-do': 'mend', 'aria-label': `Fix ${name}'s cards` }, 'Fix'),
    el('strong', {}, value, !!gain && el('small', {}, ` +${gain}`)));
}

/**
 * @param {string[]} left
 * @param {Rules} rules
 */
function cards(left, rules) {
  const labels = left.map((card) => (/[SHDC]$/.test(card) && left.length < 6 ? face(card) : rankOf(card, rules).label));
  const crowded = left.length > 5 || labels.join('').length > 8;
  const wordy = labels.some((label) => label.length > 3);
  return el('span', { class: `cards${crowded ? ' crowded' : ''}${wordy ? ' wordy' : ''}` },
    ...left.map((card, at) => el('span', { class: `pip${rankOf(card, rules).wild ? ' wild' : ''}` }, `${labels[at]} `)));
}

/**
 * @param {Draft} draft
 * @param {Rules} rules
 */
function keys(draft, rules) {
  const presses = draft.counting
    ? [...'1234567890'].map((digit) => button(digit, 'press', { value: digit }))
    : rules.ranks.map(({ name, label, wild }) => button(label, 'press', {
      value: name, class: `${wild ? 'wild' : ''} ${label.length > 2 ? 'word' : ''}`, 'aria-label': label !== name && name,
    }));
  // Three rows of five hold thirteen ranks and the two tools. A larger deck gets rows of six.
  return el('div', { class: `keys${rules.ranks.length > 13 ? ' six' : ''}`, role: 'group', 'aria-label': `Left with ${draft.names[draft.current]}` },
    ...presses,
    button(draft.counting ? 'Cards' : 'Points', 'mode', { id: 'mode', class: 'tool' }),
    button('Delete', 'delete', { id: 'delete', class: 'tool' }));
}

/**
 * @param {Draft} draft
 * @param {Rules} rules
 */
function explanation(draft, rules) {
  const [name, left] = [draft.names[draft.current], draft.left[draft.current]];
  if (!draft.out && !blanks(draft).length && rules.scoring === 'collect') return blockedArithmetic(draft, rules);
  if (draft.counting) return left === undefined || Array.isArray(left) ? `Key in the points for ${name}.` : `${held(left)} for ${name}`;
  const values = currentCards(draft).map((card) => rankOf(card, rules).value);
  if (!values.length) return `Tap each card left with ${name}.`;
  const sums = values.length > 1 && values.length < 13 ? `${values.join(' + ')} = ` : '';
  return `${sums}${worth(left, rules)} left with ${name}`;
}

/**
 * @param {Draft} draft
 * @param {Rules} rules
 */
function onwardLabel(draft, rules) {
  const next = upNext(draft);
  if (next) return `Next: ${draft.names[next]}`;
  const scorers = Object.values(points(draft, rules)).filter(Boolean).length;
  return blanks(draft).length || scorers > 2 ? 'Save hand' : `Save: ${gains(draft, rules)}`;
}
