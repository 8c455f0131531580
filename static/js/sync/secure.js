// What a live page adds in a secure context: a screen that stays awake, and a copy of the page for
// the service worker. Plain HTTP never loads this.
import { keepAwake } from './awake.js';
import { inGroup } from '../lib/group.js';

/** @import { Live, Shown } from './live.js' */

// What was true only of the moment when the page was loaded.
const PASSING = '#announcer, .shield, .strays, #main > .notice[role=status], noscript';

/** @type {Live<Shown> | null} */
let latest = null;
/** @type {Document | null | undefined} What the worker was last told to keep. */
let told;

/** @param {Live<Shown>} live which has just been drawn */
export function follow(live) {
  const lost = [401, 404].includes(live.trouble?.status ?? 0);
  keepAwake(live.data.open && !lost && !live.stopped);
  // Only the scorer's page has a token. A watched game is never kept.
  if (!document.querySelector('meta[name=csrf-token]')) return;
  latest = live;
  // Losing the connection after being shut out must not bring the copy back.
  if (lost) tell(null, false);
  else if (!live.trouble) tell(live.page, live.data.open);
}

/**
 * @param {Document | null} page null to have it forgotten
 * @param {boolean} open
 */
async function tell(page, open) {
  if (page === told) return;
  told = page;
  const worker = (await navigator.serviceWorker?.ready)?.active;
  worker?.postMessage({ path: inGroup(location.pathname), html: page && asHtml(page), open });
}

/** @param {Document} page */
function asHtml(page) {
  const copy = /** @type {Document} */ (page.cloneNode(true));
  for (const part of copy.querySelectorAll(PASSING)) part.remove();
  return `<!doctype html>${copy.documentElement.outerHTML}`;
}

// The worker of the release before will have turned this page down.
navigator.serviceWorker?.addEventListener('controllerchange', () => {
  told = undefined;
  if (latest) follow(latest);
});
