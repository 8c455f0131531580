// Makes the house-rule fields follow the chosen game: its cards, and its own figures in the blanks.
import { find } from '../lib/dom.js';

/**
 * @typedef {{values: Record<string, number>, deal: number[][], scoring: string, double: string,
 *   draws: boolean}} Preset
 */

export const form = /** @type {HTMLFormElement} */ (find('#rules'));

/** @param {string} name a select or a group of radio buttons reads the same way */
export function field(name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

/** @param {Element} box */
export function inputIn(box) {
  return /** @type {HTMLInputElement} */ (find('input', box));
}

const valueBoxes = /** @type {HTMLElement[]} */ ([...form.querySelectorAll('[data-rank]')]);

field('preset').addEventListener('input', () => {
  // What was agreed for one game makes no sense in another.
  for (const input of [...valueBoxes.map(inputIn), ...['scoring', 'double', 'cards_each'].map(field)]) input.value = '';
  field('jokers').checked = false;
});

/**
 * @param {Record<string, Preset>} presets
 * @param {number} players 0 if not known
 */
export function followPreset(presets, players) {
  const preset = presets[field('preset').value];
  for (const box of valueBoxes) {
    const rank = box.dataset.rank ?? '';
    box.hidden = !(rank in preset.values) || (rank === 'Joker' && !field('jokers').checked);
    inputIn(box).placeholder = String(preset.values[rank] ?? '');
  }
  for (const name of /** @type {const} */ (['scoring', 'double'])) {
    // The blank stands for the preset's own choice, which need not be listed twice.
    for (const option of field(name).querySelectorAll('option')) {
      option.hidden = option.disabled = option.value === preset[name];
      if (option.hidden) find('option', field(name)).textContent = option.textContent;
      if (option.hidden && option.selected) field(name).value = '';
    }
  }
  field('cards_each').placeholder = String((players > 1 && preset.deal.find(([most]) => players <= most)?.[1]) || 'By players');
  find('#joker-rule').hidden = !('Joker' in preset.values);
  find('#pile').hidden = !preset.draws;
}

/**
 * Choosing another kind of goal brings a figure that makes sense for it.
 * @param {() => number} players
 * @param {() => number} target as it stands
 */
export function convertGoals(players, target) {
  for (const kind of /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll('[name=goal_kind]'))) {
    kind.addEventListener('input', () => {
      const figures = { hand_limit: 10, target: target(), target_per_player: Math.ceil(target() / players()) };
      field('goal_figure').value = String(figures[/** @type {keyof figures} */ (kind.value)] || '');
    });
  }
}

/** In a few words, each rule that is not the game's usual one. */
export function departures() {
  const { scoring, next_dealer: dealer, cards_each: cards, decks, double, jokers, values } = /** @type {Record<string, any>} */ (agreedRules());
  return [
    field('preset').value !== 'crazy-eights' && find(':checked', field('preset')).textContent,
    scoring && (scoring === 'penalty' ? 'lowest wins' : 'highest wins'),
    ...Object.entries(values).map(([rank, value]) => value !== null && `${rank} counts ${value}`),
    decks > 1 && `${decks} decks`, cards && `${cards} cards each`, jokers && 'jokers',
    dealer === 'winner' && 'winner deals', double !== null && (double ? 'doubles' : 'no doubles'),
  ].filter(Boolean);
}

/** The rules as the API takes them. */
export function agreedRules() {
  const number = (/** @type {HTMLInputElement} */ input) => (input.value.trim() ? Number(input.value) : null);
  const shown = valueBoxes.filter((box) => !box.hidden);
  return {
    ...Object.fromEntries(['preset', 'scoring', 'empty_pile', 'next_dealer'].map((name) => [name, field(name).value || null])),
    decks: number(field('decks')),
    cards_each: number(field('cards_each')),
    double: field('double').value ? field('double').value === 'on' : null,
    jokers: field('jokers').checked,
    values: Object.fromEntries(shown.map((box) => [box.dataset.rank, number(inputIn(box))])),
  };
}
