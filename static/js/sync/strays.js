// Sends hands that are waiting for games other than the one on screen, and says so if any remain.
import { button, el, find, onAction } from '../lib/dom.js';
import { GROUP, inGroup } from '../lib/group.js';
import { Outbox } from './outbox.js';
import { counted } from '../keypad/phrases.js';
import { problemOf } from '../lib/server.js';
import { asText } from './waiting.js';

const RETRY_MS = 5000;

/**
 * @param {string} gameId
 * @param {string} group empty, unless they were entered on a shared site
 */
export async function sendStrays(gameId, group) {
  const outbox = new Outbox(gameId, group);
  const [id, href] = [`strays-${gameId}${group}`, inGroup(outbox.path, group)];
  let sent = 0;
  await outbox.flush(() => { sent += 1; }).catch(problemOf);
  document.getElementById(id)?.remove();
  const { hands } = outbox;
  if (outbox.all.length && !outbox.all[0].refusal) setTimeout(() => sendStrays(gameId, group), RETRY_MS);
  if (sent && !hands.length) {
    find('#main').before(el('p', { class: 'notice strays', id, role: 'status' },
      `${counted(sent, 'waiting hand')} from this phone ${sent > 1 ? 'are' : 'is'} now saved. `, el('a', { href }, 'Open that game')));
  }
  if (!hands.length) return;
  const { refusal } = hands[0];
  // If the server has since begun or stopped hosting groups, the game's page looks on another shelf.
  const gone = !!refusal && (refusal.status === 404 || !group !== !GROUP);
  // A game in the bin still has a page. One that was erased has none.
  const opens = !gone || await outbox.ask('/revision').then(() => true, () => false);
  const notice = el('aside', { class: 'notice problem strays', id, 'aria-label': 'Waiting hands' },
    el('p', {}, `This phone holds ${counted(hands.length, 'unsaved hand')} for another game. ${gone ? refusal?.detail : ''}`),
    el('div', { class: 'actions' },
      opens && el('a', { class: 'button', href }, 'Open that game'),
      gone && button('Discard', 'discard', { class: 'danger' })),
    gone && asText(hands));
  onAction(notice, { discard: () => { outbox.update(() => []); notice.remove(); } });
  find('#main').before(notice);
}
