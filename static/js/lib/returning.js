// Brings up to date a page that Back has shown as it was left. WebKit does that on plain HTTP, in
// spite of `no-store`.
import { fetchText, problemOf } from './server.js';

export async function refresh() {
  // The answer to a form holds what was typed, and fetching it again would send the form again.
  if (document.documentElement.hasAttribute('data-posted')) return;
  // With no server, the old page is of more use than the browser's error page.
  const answer = await fetchText(location.href).catch(problemOf);
  if (!('response' in answer) || answer.response.status >= 500) return;
  const begun = [...document.forms].filter((form) => [...form.elements].some(isChanged));
  if (begun.length) renewAround(begun, new DOMParser().parseFromString(answer.text, 'text/html'));
  else location.reload();
}

/** @param {Element} field */
function isChanged(field) {
  if (field.hasAttribute('data-typed')) return true;
  if (field instanceof HTMLSelectElement) {
    const first = [...field.options].findIndex((option) => option.defaultSelected);
    return field.selectedIndex !== Math.max(first, 0);
  }
  if (field instanceof HTMLInputElement && ['checkbox', 'radio'].includes(field.type)) {
    return field.checked !== field.defaultChecked;
  }
  return (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) && field.value !== field.defaultValue;
}

/**
 * Show the fresh page with these forms moved into it, so that they keep their entries and scripts.
 * If it has no place for one of them, the old page stays.
 * @param {HTMLFormElement[]} forms
 * @param {Document} page
 */
function renewAround(forms, page) {
  const main = page.querySelector('#main');
  const twins = forms.flatMap((form) => [...main?.querySelectorAll('form') ?? []].find((twin) => purpose(twin) === purpose(form)) ?? []);
  if (!main || new Set(twins).size < forms.length) return;
  const [focused, top] = [document.activeElement, scrollY];
  forms.forEach((form, at) => {
    // The old key is spent if the form was sent. The old revision stays, because the entries were
    // made against it.
    const key = twins[at].querySelector('[name=key]')?.getAttribute('value');
    if (key) form.querySelector('[name=key]')?.setAttribute('value', key);
    twins[at].closest('details')?.toggleAttribute('open', !!form.closest('details[open]'));
    twins[at].replaceWith(form);
  });
  document.querySelector('#main')?.replaceChildren(...main.childNodes);
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  scrollTo(0, top);
}

/**
 * What tells a form from the others on its page.
 * @param {HTMLFormElement} form
 */
function purpose(form) {
  const firstField = form.querySelector('input:not([type=hidden]), select, textarea');
  return form.getAttribute('id') ?? `${form.getAttribute('action')} ${firstField?.getAttribute('name')}`;
}
