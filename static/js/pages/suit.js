// Comforts for the named suit, which works without them.
import { shield } from '../lib/taps.js';

const REACH_MS = 2000;
const warning = /** @type {HTMLElement} */ (document.querySelector('.unreachable'));

document.querySelector('.picker')?.addEventListener('click', async (click) => {
  const link = /** @type {Element} */ (click.target).closest('a');
  if (!link) return;
  if (link.hash) {
    click.preventDefault();
    shield(click);
    warning.hidden = true;
    // Replaced, so that the phone's own Back leads to the game and not through every suit shown.
    location.replace(link.hash);
    keepAwake();
  } else if (warning.hidden) {
    // Leaving with no connection would swap a page that works for the browser's error page.
    click.preventDefault();
    shield(click);
    if (await reachable()) location.assign(link.href);
    else warning.hidden = false;
  }
});

async function reachable() {
  const control = new AbortController();
  setTimeout(() => control.abort(), REACH_MS);
  return fetch('/healthz', { signal: control.signal }).then(() => true, () => false);
}

/** Only a secure context offers this, and a low battery can refuse it. */
function keepAwake() {
  if (location.hash && !document.hidden) navigator.wakeLock?.request('screen').catch(() => {});
}

document.addEventListener('visibilitychange', keepAwake);
