// Shows that a file is on its way, and turns back one that the server would refuse for its size.
const MAX_MEGABYTES = 100;

for (const form of document.querySelectorAll('form[data-upload]')) {
  const sending = /** @type {HTMLElement} */ (form.querySelector('.sending'));
  form.addEventListener('change', ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !target.files) return;
    const tooLarge = (target.files[0]?.size ?? 0) > MAX_MEGABYTES * 2 ** 20;
    target.setCustomValidity(tooLarge ? `A file can be up to ${MAX_MEGABYTES} MB.` : '');
    if (tooLarge) target.reportValidity();
  });
  // What is added must be what was shown, so a changed option is previewed first.
  form.addEventListener('input', ({ target }) => {
    const add = form.querySelector('[name=confirm]');
    if (!add || (target instanceof HTMLInputElement && target.files)) return;
    add.removeAttribute('name');
    add.textContent = 'Preview with this change';
  });
  form.addEventListener('submit', () => {
    sending.hidden = false;
    sending.scrollIntoView({ block: 'nearest' });
  });
  addEventListener('pageshow', () => {
    sending.hidden = true;
  });
}
