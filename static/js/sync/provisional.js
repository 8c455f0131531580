// Shows hands that the server's page does not have yet: in the totals, the deal and the sheet.
import { button, el, find, named } from '../lib/dom.js';
import { does, gains, short, told } from '../keypad/phrases.js';
import { points, winners } from '../keypad/preview.js';

/** @import { Game, Waiting } from '../lib/types.js' */

/**
 * The game as it will be once these hands are stored, and the totals after each.
 * @param {Game} game
 * @param {Waiting[]} hands
 */
export function project(game, hands) {
  const next = { ...game, totals: { ...game.totals }, rules: { ...game.rules } };
  /** @type {Record<string, number>[]} */
  const running = [];
  let reached = false;
  for (const hand of hands) {
    for (const [id, gain] of Object.entries(points(hand, game.rules))) next.totals[id] += gain;
    running.push({ ...next.totals });
    const best = winners(hand, game.rules);
    const passed = game.seating[(game.seating.indexOf(next.dealer ?? '') + 1) % game.seating.length];
    next.dealer = game.rules.next_dealer === 'winner' && best.length === 1 ? best[0] : passed;
    next.rules.decks = Math.max(next.rules.decks, hand.decks ?? 1);
    Object.assign(next, { hands: next.hands + 1, last: hand.key, playing: game.seating });
    reached ||= next.hands === game.handLimit || hand.seats.some((id) => next.totals[id] >= (game.target ?? Infinity));
  }
  return { next, running, reached };
}

/**
 * @param {Document} page
 * @param {Game} game
 * @param {Waiting[]} hands
 * @param {boolean} late whether they are waiting, rather than just on their way
 */
export function showProvisional(page, game, hands, late) {
  const { next, running, reached } = project(game, hands);
  const title = `Hand ${next.hands + 1}`;
  find('#heading', page).textContent = title;
  page.title = `${title} · Scorekeeper`;
  find('#totals', page).classList.toggle('provisional', late);
  page.querySelector('[data-deals]')?.remove();
  for (const id of game.seating) showTotal(find(`#total-${id}`, page), next, id);
  const dealer = next.dealer ?? '';
  const leader = game.seating[(game.seating.indexOf(dealer) + 1) % game.seating.length];
  find('#deal', page).textContent = `${does(short(game.names[dealer]), 'deal')} ${game.cardsEach} each · ${does(short(game.names[leader]), 'lead')}`;
  const nobody = find('#out-nobody', page);
  find('#outs', page).replaceChildren(...game.seating.map((id) => page.getElementById(`out-${id}`) ?? el('button', {
    class: 'button', id: `out-${id}`, name: 'out', value: id, 'aria-label': `${game.names[id]} went out`,
  }, named(game.names[id]))), nobody);
  const last = hands[hands.length - 1];
  find('#last', page).replaceChildren(
    el('p', {}, el('b', {}, `Hand ${next.hands}: ${gains(last, game.rules)}`),
      el('small', {}, late ? 'Waiting to be sent' : told(last))),
    button('Undo', 'undo', { value: last.key }),
    button('Edit', 'edit', { value: last.key }),
  );
  if (!late) return;
  if (reached) find('#deal', page).textContent = 'Waiting hands end the game';
  hands.forEach((hand, at) => {
    const gained = points(hand, game.rules);
    page.querySelector('#sheet tbody')?.prepend(el('tr', { id: `hand-${hand.key}`, 'data-do': 'edit', 'data-value': hand.key },
      el('th', { scope: 'row' }, `${game.hands + at + 1} `, el('small', {}, 'waiting')),
      ...game.order.map((id) => el('td', {}, !!gained[id] && el('b', {}, `+${gained[id]} `), id in gained ? String(running[at][id]) : '–'))));
  });
}

/**
 * @param {HTMLElement} row
 * @param {Game} game
 * @param {string} id
 */
function showTotal(row, game, id) {
  const total = game.totals[id];
  find('[data-total]', row).textContent = String(total);
  const remains = game.rules.scoring === 'penalty' ? 'to spare' : 'to go';
  find('[data-to-go]', row).textContent = game.target ? `${Math.max(game.target - total, 0)} ${remains}` : '';
  row.querySelector('progress')?.setAttribute('value', String(game.target ? Math.max(total, 0) : game.hands));
  if (id === game.dealer) find('.who', row).append(el('span', { class: 'badge' }, 'deals'));
}
