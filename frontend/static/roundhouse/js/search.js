/** Search boxes that narrow a list as you type: in the page if it is whole, or through the server. */

import { all, on, searchable } from "./dom.js";
import { refresh } from "./page.js";

const PAUSE_MS = 250;
let pause = 0;

function filterLists() {
  for (const box of /** @type {HTMLInputElement[]} */ (all("[data-filter]"))) {
    for (const item of all(`#${box.dataset.filter} > [data-name]`)) {
      item.hidden = !searchable(item.dataset.name ?? "").includes(searchable(box.value));
    }
  }
}

/** @param {HTMLElement} form */
function askTheServer(form) {
  clearTimeout(pause);
  const fields = [...new FormData(/** @type {HTMLFormElement} */ (form))];
  const query = new URLSearchParams(/** @type {string[][]} */ (fields.filter(([, text]) => text)));
  history.replaceState(null, "", `${location.pathname}?${query}`.replace(/\?$/, ""));
  return refresh();
}

/** @param {HTMLInputElement} box Its list is narrowed now, without waiting for a pause. */
export async function showMatches(box) {
  if (box.form) await askTheServer(box.form);
}

export function searchAsTheyType() {
  on("input", "[data-filter]", filterLists);
  document.addEventListener("refreshed", filterLists);
  on("input", "form[data-search]", (form) => {
    clearTimeout(pause);
    pause = window.setTimeout(askTheServer, PAUSE_MS, form);
  });
  on("submit", "form[data-search]", (form, event) => {
    event.preventDefault();
    askTheServer(form);
  });
}
