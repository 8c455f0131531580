// Makes the house-rule fields follow the chosen game: its cards, and its own figures in the blanks.
import { find, pageData } from '../lib/dom.js';

/**
 * @typedef {{values: Record<string, number>, deal: number[][], usual: Record<string, string>,
 *   lacks: string[]}} Preset
 * @typedef {{choices: Record<string, [unknown, string]>, brief: string, byGame: boolean}} HouseRule
 *   `choices` gives the value and the summary for each thing that the form can post.
 */

/** @type {{presets: Record<string, Preset>, houseRules: Record<string, HouseRule>}} */
const { presets, houseRules } = pageData();
const rules = Object.entries(houseRules);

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

const allOptions = new Map([...form.querySelectorAll('select')].map((select) => [select.name, [...select.options]]));

/** @param {string} name */
function posted(name) {
  const { type, checked, value } = field(name);
  return type === 'checkbox' ? (checked ? 'on' : 'off') : value.trim();
}

field('preset').addEventListener('input', () => {
  // What was agreed for one game makes no sense in another.
  for (const box of valueBoxes) inputIn(box).value = '';
  for (const [name, { byGame }] of rules) {
    if (field(name).type === 'checkbox') field(name).checked = presets[field('preset').value].usual[name] === 'on';
    else if (byGame || field(name).type === 'text') field(name).value = '';
  }
});

/** @param {number} players 0 if not known */
export function followPreset(players) {
  const preset = presets[field('preset').value];
  for (const box of valueBoxes) {
    const rank = box.dataset.rank ?? '';
    box.hidden = !(rank in preset.values) || (rank === 'Joker' && (posted('jokers') || preset.usual.jokers) === 'off');
    inputIn(box).placeholder = String(preset.values[rank] ?? '');
  }
  for (const [name, { byGame, choices }] of rules) {
    find(`[data-rule=${name}]`).hidden = preset.lacks.includes(name);
    const [blank, ...others] = allOptions.get(name) ?? [];
    if (!byGame || !blank || '' in choices) continue;
    // The blank stands for the game's own choice, which is removed because an iPhone lists hidden options.
    const [chosen, usual] = [posted(name), preset.usual[name]];
    blank.textContent = others.find(({ value }) => value === usual)?.textContent ?? '';
    field(name).replaceChildren(blank, ...others.filter(({ value }) => value !== usual));
    field(name).value = chosen === usual ? '' : chosen;
  }
  field('cards_each').placeholder = String((players > 1 && preset.deal.find(([most]) => players <= most)?.[1]) || 'By players');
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
  const { usual } = presets[field('preset').value];
  return [
    field('preset').value !== 'crazy-eights' && find(':checked', field('preset')).textContent,
    ...rules.filter(([name]) => ![usual[name], ''].includes(posted(name)))
      .map(([name, { choices, brief }]) => choices[posted(name)]?.[1] ?? brief.replace('{}', posted(name))),
    ...Object.entries(agreedRules().values).map(([rank, value]) => value !== null && `${rank} counts ${value}`),
  ].filter(Boolean);
}

/** The rules as the API takes them. */
export function agreedRules() {
  const number = (/** @type {string} */ typed) => (typed.trim() ? Number(typed) : null);
  const shown = valueBoxes.filter((box) => !box.hidden);
  return {
    preset: field('preset').value,
    ...Object.fromEntries(rules.map(([name, { choices }]) => [name, choices[posted(name)]?.[0] ?? number(posted(name))])),
    values: Object.fromEntries(shown.map((box) => [box.dataset.rank, number(inputIn(box).value)])),
  };
}
