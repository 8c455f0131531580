// The forms for a game's house rules, and for the group's usual ones.
import { pageData } from '../lib/dom.js';
import { convertGoals, field, followPreset, form } from './rule-fields.js';

const { players = 0, target = 0, targets = {} } = pageData();

field('preset').addEventListener('input', () => {
  for (const input of /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll('[data-count]'))) {
    input.value = targets[field('preset').value]?.[input.dataset.count ?? ''] ?? '';
  }
});
convertGoals(() => players, () => target);
form.addEventListener('input', () => followPreset(players));
followPreset(players);
