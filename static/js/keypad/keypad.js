// The keypad: takes taps and keys, keeps the draft safe, and hands over a whole hand.
import { el, find, morph, onAction } from '../lib/dom.js';
import { blanks, currentCards, holders, holding, select, setOut, upNext } from './draft.js';
import { mendDialog, readCards, typeDialog, whoDialog } from './dialogs.js';
import { drawKeypad } from './view.js';
import { spoken } from './phrases.js';
import { deckProblem, MAX_DECKS } from './preview.js';
import { problemOf } from '../lib/server.js';
import { keep } from '../lib/store.js';
import { shield } from '../lib/taps.js';

/** @import { Draft, Game, Left } from '../lib/types.js' */
/** @import { Warning } from './view.js' */
/**
 * @typedef {object} Host The page that the keypad stands in for.
 * @property {string} shelf the name under which the draft is kept
 * @property {() => Game} game
 * @property {(draft: Draft) => string} title
 * @property {(draft: Draft) => void} save
 * @property {() => void} cancel
 * @property {() => void} leave like cancel, but the draft is kept
 * @property {() => Node} [status]
 * @property {(draft: Draft) => string} [news] what has happened to the game since the hand was begun
 */

const MAX_VALUE = 9999;
/** @type {Record<string, string[]>} What a hardware key may stand for, beyond a rank of its name. */
const KEYS = {
  1: ['A'], 0: ['10'], T: ['10'], O: ['Joker'], S: ['Skip'], R: ['Reverse'], D: ['Draw Two'], W: ['Wild'], F: ['Wild Draw Four'],
};

export class Keypad {
  /**
   * @param {Host} host
   * @param {Draft} draft
   */
  constructor(host, draft) {
    this.host = host;
    this.draft = draft;
    /** @type {Warning} */
    this.warning = null;
    /** @type {Draft | null} What the deck check refused, in case there are more decks. */
    this.refused = null;
    this.lastKey = '';
    this.root = el('section');
    this.dialog = /** @type {HTMLDialogElement} */ (el('dialog', { 'aria-labelledby': 'dialog-title' }));
    document.body.append(this.root, this.dialog);
    document.body.classList.add('entering');
    this.listen();
    this.changed();
    this.root.focus();
    if (draft.choosing) this.show(whoDialog(draft));
    else if (draft.typing !== undefined) this.show(typeDialog(draft, host.game()));
  }

  close() {
    this.root.remove();
    this.dialog.remove();
    document.body.classList.remove('entering');
  }

  listen() {
    /** @type {Parameters<typeof onAction>[1]} */
    const actions = {
      press: (key) => this.press(key),
      delete: () => this.delete(),
      mode: () => this.change(() => { this.draft.counting = !this.draft.counting; }),
      double: () => this.change(() => { this.draft.doubled = !this.draft.doubled; }),
      select: (id) => this.change(() => select(this.draft, id)),
      decks: (_, click) => { shield(click); this.addDecks(); },
      onward: (_, click) => { shield(click); this.onward(); },
      cancel: (_, click) => { shield(click); this.host.cancel(); },
      who: (_, click) => { shield(click); this.show(whoDialog(this.draft)); },
      mend: (_, click) => { shield(click); this.show(mendDialog(this.draft)); },
      type: () => this.type(),
      out: (id, click) => { shield(click); this.change(() => setOut(this.draft, id || null)); this.dialog.close(); },
      take: (at, click) => {
        shield(click);
        this.hold(currentCards(this.draft).filter((_, index) => index !== Number(at)));
        this.dialog.close();
      },
      close: (_, click) => { shield(click); this.dialog.close(); },
    };
    onAction(this.root, actions);
    onAction(this.dialog, actions);
    this.root.addEventListener('keydown', (event) => this.key(event));
    this.dialog.addEventListener('input', (event) => this.change(() => {
      this.draft.typing = /** @type {HTMLInputElement} */ (event.target).value;
    }));
    this.dialog.addEventListener('submit', (event) => { event.preventDefault(); this.useTyped(); });
    this.dialog.addEventListener('close', () => {
      if (this.dialog.open || !this.root.isConnected) return;
      if (this.draft.choosing) return this.host.cancel();
      delete this.draft.typing;
      return this.changed();
    });
  }

  /** @param {() => void} edit */
  change(edit) {
    this.warning = this.refused = null;
    edit();
    this.changed();
  }

  changed() {
    keep(this.host.shelf, this.draft);
    this.draw();
    this.root.querySelector('.current')?.scrollIntoView({ block: 'nearest' });
  }

  draw() {
    const { host, draft } = this;
    const focused = this.root.contains(document.activeElement);
    morph(this.root, drawKeypad(draft, host.game().rules, host.title(draft), this.warning, host.status?.(), host.news?.(draft)));
    if (focused && !this.root.contains(document.activeElement)) this.root.focus();
  }

  /**
   * @param {string} message
   * @param {number} [decks] how many would make `refused` possible
   * @param {Draft} [refused]
   */
  warn(message, decks, refused) {
    this.warning = { message, decks: decks && decks <= MAX_DECKS ? decks : undefined };
    this.refused = refused ?? this.draft;
    this.changed();
  }

  /** @param {Left} held what the current player has, if the decks allow it */
  hold(held) {
    const wanted = holding(this.draft, held);
    const adds = Array.isArray(held) && held.some((card, at) => card !== currentCards(this.draft)[at]);
    const problem = adds && deckProblem(wanted, this.host.game().rules);
    if (problem) this.warn(problem.message, problem.decks, wanted);
    else this.change(() => { this.draft = wanted; });
  }

  addDecks() {
    const wanted = { ...(this.refused ?? this.draft), decks: this.warning?.decks };
    this.change(() => { this.draft = wanted; });
  }

  /** @param {string} key a rank, or a digit */
  press(key) {
    const left = this.draft.left[this.draft.current];
    if (!this.draft.counting) return this.hold([...currentCards(this.draft), key]);
    const value = Number(`${typeof left === 'number' ? left : ''}${key}`);
    return value > MAX_VALUE ? this.warn('A hand can be worth up to 9,999 points.') : this.hold(value);
  }

  delete() {
    const left = this.draft.left[this.draft.current];
    if (typeof left === 'number') this.hold(left > 9 ? Math.floor(left / 10) : []);
    else this.hold(currentCards(this.draft).slice(0, -1));
  }

  onward() {
    const [next, missing] = [upNext(this.draft), blanks(this.draft)];
    if (next) return this.change(() => select(this.draft, next));
    if (!missing.length) return this.host.save(this.draft);
    select(this.draft, missing[0]);
    return this.warn(`No cards yet for ${spoken(missing.map((id) => this.draft.names[id]))}.`);
  }

  /** @param {Node[]} content */
  show(content) {
    this.dialog.replaceChildren(...content);
    if (!this.dialog.open) this.dialog.showModal();
    find('input, button', this.dialog).focus();
  }

  type() {
    this.change(() => { this.draft.typing = currentCards(this.draft).join(', '); });
    this.show(typeDialog(this.draft, this.host.game()));
  }

  async useTyped() {
    const asked = this.draft.typing;
    try {
      const cards = await readCards(asked ?? '', this.host.game());
      if (this.draft.typing !== asked || !this.dialog.open) return;
      const problem = deckProblem(holding(this.draft, cards), this.host.game().rules);
      if (problem && problem.decks > MAX_DECKS) {
        find('#typed-error').textContent = problem.message;
        return;
      }
      delete this.draft.typing;
      this.draft.counting = false;
      this.hold(cards);
      this.dialog.close();
      this.root.focus();
    } catch (error) {
      const { status, detail } = problemOf(error);
      const note = this.dialog.querySelector('#typed-error');
      if (note) note.textContent = status ? detail : `${detail} Type ranks only, with spaces between, or tap them.`;
    }
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const typed = event.key.toUpperCase();
    const onButton = event.target instanceof HTMLButtonElement;
    const order = holders(this.draft);
    const step = (/** @type {number} */ by) => this.change(() => {
      select(this.draft, order[(order.indexOf(this.draft.current) + by + order.length) % order.length]);
    });
    /** @type {Record<string, (() => void) | false>} */
    const commands = {
      ENTER: !onButton && (() => this.onward()),
      BACKSPACE: () => this.delete(),
      DELETE: () => this.delete(),
      ESCAPE: () => this.host.leave(),
      ARROWDOWN: () => step(1),
      ARROWUP: () => step(-1),
      P: () => find('#mode', this.root).click(),
      X: () => this.root.querySelector('#double')?.dispatchEvent(new Event('click', { bubbles: true })),
    };
    const command = commands[typed] || this.rankKey(typed);
    if (event.repeat && typed === 'ENTER') event.preventDefault();
    if (!command) return;
    event.preventDefault();
    // From here Enter means "next", even if a key was clicked before.
    this.root.focus();
    if (!event.repeat || typed === 'BACKSPACE') command();
    this.lastKey = typed;
  }

  /** @param {string} typed */
  rankKey(typed) {
    if (this.draft.counting) return /^\d$/.test(typed) && (() => this.press(typed));
    const names = this.host.game().rules.ranks.map((rank) => rank.name);
    const rank = [typed, ...(KEYS[typed] ?? [])].find((name) => names.includes(name));
    if (!rank) return false;
    const cards = currentCards(this.draft);
    // Typing 1 then 0 is a ten, not an ace and a ten.
    const ten = typed === '0' && rank === '10' && this.lastKey === '1' && !this.warning && cards[cards.length - 1] === 'A';
    return () => this.hold([...(ten ? cards.slice(0, -1) : cards), rank]);
  }
}
