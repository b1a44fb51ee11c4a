/** A stage's form shows only the settings of the format that is chosen in it. */

import { all, on } from "./dom.js";

export function showChosenSettings() {
  show();
  on("change", ".stage select", show);
  document.addEventListener("refreshed", show);
}

function show() {
  for (const part of all("[data-formats]")) {
    const chosen = part.closest("form")?.querySelector("select[name$=-format]");
    const name = chosen instanceof HTMLSelectElement ? chosen.value : "";
    part.hidden = !part.dataset.formats?.split(" ").includes(name);
  }
}
