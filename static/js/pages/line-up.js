// Who is playing, in the order tapped or typed. The first dealer and head starts follow their player.
import { find } from '../lib/dom.js';
import { field, form, inputIn } from './rule-fields.js';

const MAX_PLAYERS = 12;

const names = find('#names');
const dealer = /** @type {HTMLSelectElement} */ (find('#dealer'));
const startBoxes = /** @type {HTMLElement[]} */ ([...form.querySelectorAll('[data-start]')]);
document.querySelector('#more-names')?.remove();

function taken() {
  const inputs = /** @type {HTMLInputElement[]} */ ([...find('#line-up').querySelectorAll('input')]);
  return inputs.filter((input) => (input.type === 'checkbox' ? input.checked : input.value.trim()));
}

const listed = field('order').value.split(/\r?\n/);
const place = (/** @type {HTMLInputElement} */ input) => (listed.indexOf(input.value.trim()) + 1 || Infinity);
let seats = taken().sort((a, b) => place(a) - place(b) || 0);

/** Bring the seats up to date with the page, and give the names in order. */
export function lineUp() {
  const dealing = dealer.value ? seats[Number(dealer.value)] : undefined;
  const starts = new Map(seats.map((input, at) => [input, startBoxes[at] ? inputIn(startBoxes[at]).value : '']));
  const now = taken();
  seats = [...seats.filter((input) => now.includes(input)), ...now.filter((input) => !seats.includes(input))];
  // Typed names read in the order of their boxes, whichever was filled in first.
  const typed = now.filter((input) => input.type !== 'checkbox');
  seats = seats.map((input) => (input.type === 'checkbox' ? input : typed.shift() ?? input));
  const playing = seats.map((input) => input.value.trim());

  for (const label of find('#line-up').querySelectorAll('label')) {
    const at = seats.indexOf(inputIn(label));
    if (at < 0) delete label.dataset.seat;
    else label.dataset.seat = String(at + 1);
  }
  field('order').value = playing.join('\n');
  find('#seating').textContent = playing.length ? `Seats: ${playing.join(', ')}` : '';
  // Empty seats are removed, because an iPhone lists hidden options.
  dealer.replaceChildren(dealer.options[0], ...playing.map((name, at) => new Option(name, String(at))));
  dealer.value = dealing && seats.includes(dealing) ? String(seats.indexOf(dealing)) : '';
  startBoxes.forEach((box, at) => {
    box.hidden = at >= playing.length;
    find('label', box).textContent = playing[at] ?? `Seat ${at + 1}`;
    inputIn(box).value = starts.get(seats[at]) ?? '';
  });
  offerAnotherName();
  return playing;
}

function offerAnotherName() {
  const boxes = [...names.children];
  if (boxes.some((box) => !inputIn(box).value.trim()) || seats.length >= MAX_PLAYERS) return;
  const box = /** @type {HTMLElement} */ (boxes[0].cloneNode(true));
  const renumbered = (/** @type {string} */ text) => text.replace(/\d+/, String(boxes.length + 1));
  delete box.dataset.seat;
  Object.assign(inputIn(box), { value: '', placeholder: renumbered(inputIn(box).placeholder) });
  find('span', box).textContent = renumbered(find('span', box).textContent ?? '');
  names.append(box);
}

// Enter after a name moves on to the next name. In an empty box, it starts the game.
names.addEventListener('keydown', (event) => {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const next = input.parentElement?.nextElementSibling;
  if (event.key !== 'Enter' || event.isComposing || !input.value.trim() || !next) return;
  event.preventDefault();
  inputIn(next).focus();
});
