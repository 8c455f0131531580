// The page that changes a stored hand, or puts in one that was missed, on the keypad.
import { pageData } from '../lib/dom.js';
import { begin, fromApi, handOf } from '../keypad/draft.js';
import { inGroup, pinAddress } from '../lib/group.js';
import { Keypad } from '../keypad/keypad.js';
import { rememberChange } from '../sync/last-change.js';
import { told } from '../keypad/phrases.js';
import { api, entry, problemOf } from '../lib/server.js';
import { keep, load, newKey } from '../lib/store.js';

/** @import { ApiGame, ApiHand, Draft, Game, Hand } from '../lib/types.js' */

/** @type {{game: Game, hand: ApiHand, inserting: boolean}} */
const { game, hand, inserting } = pageData();
const shelf = `${inserting ? 'insert' : 'edit'}.${game.id}.${hand.id}`;
const stored = fromApi(hand, game.names);
// A draft stands only while the hand that it was begun from does.
const origin = told(stored);
let seen = origin;
let saving = false;

/** @type {(Draft & {origin?: string, key?: string}) | null} */
const kept = load(shelf);
const fresh = inserting
  ? { ...begin({ ...stored, out: null, left: {}, doubled: false }), choosing: true }
  : { ...begin(stored), doubled: stored.doubled && game.rules.double };
const opening = kept?.origin === origin ? kept : { ...fresh, origin, key: newKey() };

pinAddress();
const keypad = new Keypad({
  shelf,
  game: () => game,
  title: () => `${inserting ? 'Missed' : 'Edit'} hand ${hand.number}`,
  save,
  cancel: done,
  leave: toTable,
}, opening);

function toTable() {
  location.replace(inGroup(`/games/${game.id}`));
}

function done() {
  keep(shelf, null);
  toTable();
}

/** @param {Draft} draft */
async function save(draft) {
  if (saving) return;
  saving = true;
  try {
    await send(draft);
  } catch (error) {
    const problem = problemOf(error);
    keypad.warn(problem.status ? problem.detail : `Not saved. ${problem.detail}`, problem.decks_needed);
  }
  saving = false;
}

/** @param {Draft} draft */
async function send(draft) {
  // Other hands may have come and gone since this page was opened. Only this one matters.
  /** @type {ApiGame} */
  const now = await api(`/games/${game.id}`);
  const path = (/** @type {ApiHand} */ target) => `/games/${game.id}/hands/${target.number}`;
  const body = { ...entry(handOf(draft)), revision: now.revision };
  const already = now.hands.find((other) => other.key === opening.key);
  const target = already ?? now.hands.find((other) => other.id === hand.id);
  if (!target) return keypad.warn('Not saved: this hand has been removed on another phone.');
  if (inserting && !already) {
    return saved(await api(`${path(target)}/insert`, 'POST', { ...body, key: opening.key }), target.number, null);
  }
  const before = fromApi(target, game.names);
  const theirs = told(before);
  if (!inserting && theirs !== seen && theirs !== told(draft)) {
    seen = theirs;
    return keypad.warn(`Another phone has changed this hand to: ${theirs} Save again to replace that.`);
  }
  const was = { ...handOf(before), doubled: before.doubled && game.rules.double };
  return saved(await api(path(target), 'PUT', body), target.number, inserting ? null : was);
}

/**
 * @param {ApiGame} after
 * @param {number} number
 * @param {Hand | null} was
 */
function saved(after, number, was) {
  const now = after.hands[number - 1];
  rememberChange({ game: game.id, revision: after.revision, id: now.id, now: handOf(fromApi(now, game.names)), was });
  done();
}
