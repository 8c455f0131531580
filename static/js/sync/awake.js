// Holds the screen awake. The browser lets go whenever the page is hidden, so it is asked again.
/** @type {WakeLockSentinel | null} */
let lock = null;
let [wanted, asking] = [false, false];

/** @param {boolean} on */
export function keepAwake(on) {
  wanted = on;
  settle();
}

async function settle() {
  if (asking || !navigator.wakeLock) return;
  if (wanted && !document.hidden && (!lock || lock.released)) {
    asking = true;
    // A low battery can refuse it.
    lock = await navigator.wakeLock.request('screen').catch(() => null);
    asking = false;
  }
  if (!wanted) {
    lock?.release();
    lock = null;
  }
}

document.addEventListener('visibilitychange', settle);
// Safari may refuse until the page has been touched.
document.addEventListener('click', settle);
