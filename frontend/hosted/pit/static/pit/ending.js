/** The number beside "The game ends" follows the choice: 500 is a score, and no number of hands. */

import { on } from "../roundhouse/js/dom.js";

/** @type {Record<string, string>} What the number was when each ending was last chosen. */
const amounts = { target: "500", hands: "5", minutes: "45" };
/** @type {WeakMap<HTMLElement, string>} */
const chosen = new WeakMap();

on("change", "select[name=ending]", (target) => {
  const select = /** @type {HTMLSelectElement} */ (target);
  const amount = /** @type {HTMLInputElement} */ (select.form?.elements.namedItem("amount"));
  const first = [...select.options].find((option) => option.defaultSelected) ?? select.options[0];
  amounts[chosen.get(select) ?? first.value] = amount.value;
  chosen.set(select, select.value);
  amount.value = amounts[select.value];
});
