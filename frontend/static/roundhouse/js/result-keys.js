/** Entering results by keyboard alone. */

import { all, element, on, one } from "./dom.js";
import { toast } from "./page.js";
import { callUp, cardOf, findPlayers, holdsEveryCard } from "./result-cards.js";
import { nextInSeries } from "./series-keys.js";

/** @typedef {{text: string, key: string}} Entry What was typed, and the key that ended it. */

/** @type {Entry[] | null} What has been typed while a card is on its way. */
let typedAhead = null;

const jumpBox = () => /** @type {HTMLInputElement} */ (one("#jump"));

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
    const inSeries = field.closest(".series");
    const below = inSeries ? nextInSeries(field, column) : column[column.indexOf(field) + 1];
    if (!below) return;
    event.preventDefault();
    startTyping(below);
  });
}

/** @param {string} number Of a table whose card is on the page, if it exists at all. */
function arriveAt(number) {
  const [card, { missing, done }] = [cardOf(number), jumpBox().dataset];
  const question = card?.querySelector("[data-question]");
  if (question instanceof HTMLElement) return question.focus();
  const warning = !card ? missing : card.matches(".accepted") && done;
  if (warning) toast(warning.replace("{table}", number));
  // Someone typing from a pile of slips must not overwrite a result without looking up.
  if (warning) card?.focus();
  else startTyping(card?.querySelector("[data-column]"));
}

/**
 * Takes the focus, so that scores typed without looking up are not read as tables' numbers.
 * @param {Element[]} content
 */
function stopAt(...content) {
  const found = one("#found");
  found.replaceChildren(...content);
  found.hidden = false;
  found.focus();
}

/** @param {string} text A table's number, or part of a name. */
async function fetchAndArrive(text) {
  const { missing, noAnswer } = jumpBox().dataset;
  const fail = (message = "") =>
    stopAt(element("p", "notice", message.split("{table}").join(text)));
  if (!/^\d+$/.test(text)) {
    const found = await findPlayers(text);
    if (!found) return fail(noAnswer);
    const links = all("[data-go-to]", found);
    if (links.length !== 1) return stopAt(...found.children);
    return fetchAndArrive(links[0].dataset.goTo ?? "");
  }
  if (!cardOf(text) && !(await callUp(text))) return fail(noAnswer);
  return cardOf(text) ? arriveAt(text) : fail(missing);
}

/** @param {string} text */
async function goTo(text) {
  one("#found").hidden = true;
  const wanted = text
    .normalize("NFKC")
    .trim()
    .replace(/^0+(?=\d)/, "");
  if (!wanted) return;
  if (/^\d+$/.test(wanted) && (cardOf(wanted) || holdsEveryCard())) return arriveAt(wanted);
  const [box, entries] = [jumpBox(), /** @type {Entry[]} */ ([])];
  typedAhead = entries;
  box.focus({ preventScroll: true });
  try {
    await fetchAndArrive(wanted);
  } finally {
    typedAhead = null;
  }
  entries.push({ text: box.value, key: "" });
  box.value = "";
  entries.forEach(typeAgain);
}

/**
 * As if it had been typed now. Like real keys, it goes nowhere unless a field has the focus.
 * @param {Entry} entry
 */
function typeAgain({ text, key }) {
  const field = document.activeElement;
  if (!(field instanceof HTMLInputElement) || !field.form) return;
  if (text) {
    field.value = text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const press = new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true });
  if (!key || !field.dispatchEvent(press)) return;
  if (key === "Enter") return field.form.requestSubmit();
  const fields = all("input:not([type=hidden], [type=checkbox])", field.form);
  const next = fields[fields.indexOf(field) + 1];
  if (next) startTyping(next);
  else field.blur();
}

/**
 * A table's number, or a name, and Enter go to its first score, or to its open question. Saving comes
 * back for the next number.
 */
export function jumpToTables() {
  on("keydown", "#jump", (_box, event) => {
    const { key, isComposing } = event;
    if (isComposing || !(key === "Enter" || (key === "Tab" && typedAhead))) return;
    // Or the same key press would go on to submit the form that now has the focus.
    event.preventDefault();
    const text = jumpBox().value;
    jumpBox().value = "";
    if (typedAhead) typedAhead.push({ text, key });
    else goTo(text);
  });
  on("keydown", "body", (_body, { key, target, isComposing }) => {
    if (key !== "Escape" || isComposing || !document.getElementById("jump")) return;
    // These have their own use for the key.
    if (/** @type {Element} */ (target).closest("[data-question], dialog, [type=search]")) return;
    one("#found").hidden = true;
    jumpBox().focus();
  });
  on("focusout", "#found", (found, { relatedTarget }) => {
    if (relatedTarget instanceof Node && !found.contains(relatedTarget)) found.hidden = true;
  });
  on("click", "a[data-go-to]", (link, event) => {
    event.preventDefault();
    if (!typedAhead) goTo(link.dataset.goTo ?? "");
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
