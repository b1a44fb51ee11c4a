/** Checking in a queue by keyboard alone: part of a name, Enter, Enter, and the next name. */

import { all, on, one } from "./dom.js";
import { isRetrying } from "./page.js";
import { showMatches } from "./search.js";

const BOX = "#roster-card input[type=search]";
const CHECK_IN = ":is(.registered, .waiting) form:first-of-type button";

const searchBox = () => /** @type {HTMLInputElement} */ (one(BOX));

function startNextName() {
  searchBox().focus();
  searchBox().select();
}

/** Only a sole match gets the button, so that a second Enter cannot check in someone else. */
function goToMatches() {
  const rows = all("#roster > [data-name]:not([hidden])");
  if (!rows.length) return startNextName();
  const [button] = rows.length === 1 ? all(CHECK_IN, rows[0]) : [];
  (button ?? one("#roster")).focus();
}

export function checkInByKeyboard() {
  on("keydown", BOX, async (_box, event) => {
    const name = searchBox().value;
    if (event.key !== "Enter" || event.isComposing || !name.trim()) return;
    event.preventDefault();
    await showMatches(searchBox());
    if (!isRetrying() && searchBox().value === name) goToMatches();
  });
  on("keydown", "#roster", (_list, { key }) => key === "Escape" && startNextName());
  // At once, and not on the reply: the next name is already being typed.
  on("submit", "#roster form", (form) => {
    if (searchBox().value && form.querySelector(`${CHECK_IN}:focus-visible`)) startNextName();
  });
}
