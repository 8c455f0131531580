// Answers "Can I play this?" at each tap. The page brings every answer with it.

/** @typedef {{text: string, legal: string[]}} Answer */

const form = /** @type {HTMLFormElement} */ (document.querySelector('.checker'));
const ruling = /** @type {HTMLElement} */ (form.querySelector('.ruling'));
/** @type {Record<string, Answer | undefined>} */
const answers = JSON.parse(form.dataset.answers ?? '{}');

function show() {
  const picked = new FormData(form);
  const answer = answers[`${picked.get('rank')}${picked.get('suit')}`];
  if (!answer || ruling.textContent === answer.text) return;
  ruling.textContent = answer.text;
  ruling.classList.remove('problem');
  for (const card of form.querySelectorAll('[data-card]')) {
    card.classList.toggle('down', !answer.legal.includes(card.getAttribute('data-card') ?? ''));
  }
}

form.addEventListener('change', show);
form.addEventListener('submit', (event) => event.preventDefault());
// Going back to the page can restore what was picked, without a change event.
window.addEventListener('pageshow', show);
