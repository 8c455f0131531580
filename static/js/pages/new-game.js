// The new-game form: the target follows the seats, with about how many hands it will take.
import { find, pageData } from '../lib/dom.js';
import { lineUp } from './line-up.js';
import { counted, does } from '../keypad/phrases.js';
import { agreedRules, convertGoals, departures, field, followPreset, form } from './rule-fields.js';
import { api, problemOf } from '../lib/server.js';

/** @typedef {{goal_kind: string, goal_figure: number}} Goal */

const TYPING_MS = 200;
const { goals } = pageData();
let [players, timer, asked] = [0, 0, ''];

/** @returns {Goal} */
function usualGoal() {
  return goals[field('preset').value][Math.min(Math.max(players, 2), 12)];
}

/** @returns {Goal} */
function shortGoal() {
  return { ...usualGoal(), goal_figure: Math.ceil(usualGoal().goal_figure / 2) };
}

/** @returns {Goal | null} */
function typedGoal() {
  const figure = field('goal_figure').value.replace(/[ ,]/g, '');
  return figure ? { goal_kind: field('goal_kind').value, goal_figure: Number(figure) } : null;
}

/** @param {Goal} goal */
function chipLabel({ goal_kind: kind, goal_figure: figure }) {
  return kind === 'hand_limit' ? counted(figure, 'hand') : `${figure}${kind === 'target' ? '' : ' each'}`;
}

function update() {
  const names = lineUp();
  players = names.length;
  followPreset(players);
  showGoal(typedGoal() ?? usualGoal());
  const dealer = names[field('dealer').value ? Number(field('dealer').value) : players - 1];
  const game = departures().length ? `House rules: ${departures().join(', ')}` : 'House rules';
  find('#more-summary').textContent = players > 1 ? `${does(dealer, 'deal')} first · ${game}` : `First dealer · ${game}`;
  find('#deck-hint').hidden = players < 6 || players > 10 || field('decks').value !== '' || field('preset').value !== 'crazy-eights';
}

/** @param {Goal} goal */
function showGoal(goal) {
  const { goal_kind: kind, goal_figure: figure } = goal;
  const sound = Number.isInteger(figure) && figure > 0;
  const each = kind === 'target_per_player';
  const rule = each ? `${figure} per player` : kind === 'target' ? 'A flat target' : 'A fixed number of hands';
  find('#goal-rule').textContent = sound ? rule : 'Type a whole number';
  find('#goal-total').textContent = sound && (!each || players > 1) ? String(each ? figure * players : figure) : '';
  const chips = { '#goal-short': shortGoal(), '#goal-usual': usualGoal() };
  for (const [id, offer] of Object.entries(chips)) {
    find(id).textContent = chipLabel(offer);
    find(id).setAttribute('aria-pressed', String(chipLabel(offer) === chipLabel(goal)));
  }
  const question = JSON.stringify({ players, rules: agreedRules(), [kind]: figure });
  if (question === asked) return;
  asked = question;
  find('#goal-note').textContent = players > 1 ? counted(players, 'player') : 'Needs two players or more';
  clearTimeout(timer);
  if (sound && players > 1 && kind !== 'hand_limit') timer = setTimeout(() => estimate(question), TYPING_MS);
}

/** @param {string} question */
async function estimate(question) {
  // With no answer there is just no estimate: starting the game explains any bad rule.
  const { hands } = await api('/estimate', 'POST', JSON.parse(question)).catch(problemOf);
  if (hands && question === asked) find('#goal-note').append(` · about ${counted(hands, 'hand')}`);
}

/** @param {Goal | null} goal null for the usual one, which follows the seats */
function choose(goal) {
  field('goal_kind').value = (goal ?? usualGoal()).goal_kind;
  field('goal_figure').value = String(goal?.goal_figure ?? '');
  update();
}

find('#goal-short').addEventListener('click', () => choose(shortGoal()));
find('#goal-usual').addEventListener('click', () => choose(null));
find('#goal-other').addEventListener('click', () => {
  const hidden = find('#other-goal').classList.toggle('no-js-only');
  find('#goal-other').setAttribute('aria-expanded', String(!hidden));
});
find('#two-decks').addEventListener('click', () => {
  field('decks').value = '2';
  update();
});
field('preset').addEventListener('input', () => choose(null));
convertGoals(() => Math.max(players, 2), () => {
  const { goal_kind: kind, goal_figure: figure } = usualGoal();
  return kind === 'target' ? figure : (kind === 'hand_limit' ? 100 : figure) * Math.max(players, 2);
});
find('#line-up').addEventListener('input', () => form.querySelector('.problem')?.remove());
form.addEventListener('input', update);
// Back refills the form after the script has run.
addEventListener('pageshow', update);
update();
