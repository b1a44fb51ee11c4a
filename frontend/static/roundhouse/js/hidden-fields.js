/**
 * A browser will not send a form that has an invalid field, and cannot say why if that field is
 * out of sight. The button would seem to do nothing.
 */

import { all, on } from "./dom.js";

export function watchHiddenFields() {
  // Enter in a field clicks the form's button too, and both come before the browser's check.
  on("click", "button, [type=submit]", (button) => {
    const { form, type } = /** @type {HTMLButtonElement} */ (button);
    if (form && type === "submit") clearTheWay(form);
  });
}

/** @param {HTMLFormElement} form */
function clearTheWay(form) {
  const invalid = /** @type {HTMLInputElement[]} */ (
    all(":is(input, select, textarea):invalid", form)
  );
  for (const field of invalid) {
    unfold(field);
    if (field.getClientRects().length) continue;
    // It does not apply to what has been chosen, so whatever was typed there does not count.
    if (field.defaultValue !== undefined) field.value = field.defaultValue;
    if (field.validity.valid) continue;
    field.disabled = true;
    setTimeout(() => field.removeAttribute("disabled"));
  }
}

/** @param {HTMLElement} field */
function unfold(field) {
  for (let fold = field.closest("details"); fold; ) {
    fold.open = true;
    fold = fold.parentElement?.closest("details") ?? null;
  }
}
