/** A stage's form shows only the settings of the format that is chosen in it. */

import { all, on } from "./dom.js";

export function showChosenSettings() {
  show();
  on("change", ".stage select", show);
  on("click", "[data-seat-names]", offerSeatNames);
  document.addEventListener("refreshed", show);
}

/** @param {HTMLElement} button */
function offerSeatNames(button) {
  const field = button.closest("form")?.querySelector("input[type=text][name$=-seat_names]");
  if (!(field instanceof HTMLInputElement)) return;
  field.value = button.dataset.seatNames ?? "";
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function show() {
  for (const part of all("[data-formats]")) {
    const chosen = part.closest("form")?.querySelector("select[name$=-format]");
    const name = chosen instanceof HTMLSelectElement ? chosen.value : "";
    part.hidden = !part.dataset.formats?.split(" ").includes(name);
  }
}
