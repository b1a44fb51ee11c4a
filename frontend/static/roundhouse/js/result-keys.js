/** Entering results by keyboard alone. */

import { all, on } from "./dom.js";
import { toast } from "./page.js";

/** @param {Element | null | undefined} field */
function startTyping(field) {
  if (!(field instanceof HTMLInputElement)) return;
  field.focus();
  field.select();
}

/** Enter moves down a column of a result, and saves from its last seat. */
export function enterMovesDown() {
  on("keydown", "[data-column]", (target, event) => {
    const field = /** @type {HTMLInputElement} */ (target);
    if (event.key !== "Enter" || !field.form) return;
    const column = all(`[data-column="${field.dataset.column}"]`, field.form);
    const below = column[column.indexOf(field) + 1];
    if (!below) return;
    event.preventDefault();
    startTyping(below);
  });
}

/**
 * A table's number and Enter go to its first score, or to its open question. Saving comes back for
 * the next number.
 */
export function jumpToTables() {
  on("keydown", "#jump", (target, event) => {
    if (event.key !== "Enter") return;
    // Or the same key press would go on to submit the form that now has the focus.
    event.preventDefault();
    const box = /** @type {HTMLInputElement} */ (target);
    const table = document.getElementById(`table-${Number(box.value)}`);
    const question = table?.querySelector("[data-question]");
    if (question instanceof HTMLElement) {
      box.value = "";
      return question.focus();
    }
    const warning = !table ? box.dataset.missing : table.matches(".accepted") && box.dataset.done;
    if (warning) toast(warning.replace("{table}", box.value));
    box.value = "";
    // Someone typing from a pile of slips must not overwrite a result without looking up.
    if (warning) table?.focus();
    else startTyping(table?.querySelector("[data-column]"));
  });
  on("click", 'a[href^="#table-"]', (link, event) => {
    event.preventDefault();
    startTyping(document.querySelector(`${link.getAttribute("href")} [data-column]`));
  });
  document.addEventListener("answered", (event) => {
    const form = /** @type {HTMLElement} */ (event.target);
    const goesAhead = /** @type {CustomEvent} */ (event).detail?.name;
    if (goesAhead) document.getElementById("jump")?.focus({ preventScroll: true });
    else startTyping(form.querySelector("[data-column]"));
  });
  // At once, and not on the reply: the next table's number is already being typed.
  on("submit", "form[data-result]", () => {
    if (!document.activeElement?.matches("[data-column]")) return;
    document.getElementById("jump")?.focus({ preventScroll: true });
  });
}
