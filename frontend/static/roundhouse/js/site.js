/** What every page does. */

import { all, on } from "./dom.js";
import { enhanceForms } from "./forms.js";
import { watchHiddenFields } from "./hidden-fields.js";
import { openOutbox } from "./outbox/forms.js";
import { expire, refresh, refreshChanges, toast } from "./page.js";
import { searchAsTheyType } from "./search.js";

/** @param {HTMLElement} button */
function copyLink(button) {
  /** @type {HTMLInputElement} */ (button.previousElementSibling).select();
  // The Clipboard API is withheld over a hall's plain HTTP.
  if (document.execCommand("copy")) toast(button.dataset.copy ?? "");
}

/** @param {HTMLFormElement} form */
function suggestHereAndNow({ elements }) {
  const zone = /** @type {HTMLInputElement} */ (elements.namedItem("time_zone"));
  const [before, here] = [zone.value, Intl.DateTimeFormat().resolvedOptions().timeZone];
  zone.value = here;
  zone.value ||= before;
  const date = elements.namedItem("date");
  if (date instanceof HTMLInputElement) {
    const now = new Date();
    date.valueAsNumber = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate());
  }
}

enhanceForms();
watchHiddenFields();
openOutbox();
searchAsTheyType();
on("click", "[data-copy]", copyLink);
on("click", "[data-print]", () => window.print());
all(".toast").forEach(expire);
/** @type {HTMLFormElement[]} */ (all("[data-here-and-now]")).forEach(suggestHereAndNow);
for (const page of all("[data-poll]")) {
  setInterval(() => document.hidden || refreshChanges(), Number(page.dataset.poll) * 1000);
}
// A search's progress changes no version, so no frame tells of it.
setInterval(() => all("[data-searching]").length && refresh(), 600);
