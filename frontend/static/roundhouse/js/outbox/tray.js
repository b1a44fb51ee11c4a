/** What is still in the outbox, at the foot of the screen on every page. */

import { all, childrenByKey, fromTemplate, on, one } from "../dom.js";
import { inPlace } from "../questions.js";
import { find, isWaiting, items, onChange, refusalOf, remove, sendAgain } from "./queue.js";

/**
 * @import {Item} from "./queue.js"
 * @typedef {object} Forms
 * @property {(item: Item) => HTMLFormElement | null} formOf
 * @property {(item: Item) => void} reopen
 * @property {(item: Item, wanted: boolean) => void} withdraw
 */

// On a good connection an item has gone by then, and is never shown.
const MOMENT_MS = 1000;
const STUCK_MS = 60_000;
/** The desk can lift these, after which the same item would be saved. */
const LIFTABLE = ["round_state", "event_finished", "reporting_off", "table_online"];

let moment = 0;

/** @param {Forms} forms */
export function openTray(forms) {
  onChange(() => draw(forms));
  document.addEventListener("refreshed", () => draw(forms));
  on("click", "#outbox [data-key] button", (button) => {
    const item = find(button.closest("[data-key]")?.getAttribute("data-key") ?? "");
    if (item) press(/** @type {HTMLButtonElement} */ (button), item, forms);
  });
  const dock = one("#dock");
  new ResizeObserver(() => {
    document.documentElement.style.setProperty("--dock", `${dock.offsetHeight}px`);
  }).observe(dock);
}

/**
 * @param {HTMLButtonElement} button
 * @param {Item} item
 * @param {Forms} forms
 */
function press({ name, value, dataset }, item, forms) {
  if (name) sendAgain(item, [name, value]);
  else if (dataset.do === "retry") sendAgain(item);
  else if (dataset.do === "forget") remove(item);
  else if (dataset.do === "reopen") {
    forms.reopen(item);
    forms.formOf(item)?.scrollIntoView();
  } else forms.withdraw(item, dataset.dismiss !== "discard");
}

/** @param {Forms} forms */
function draw(forms) {
  const age = (/** @type {Item} */ item) => Date.now() - item.since;
  const isNew = (/** @type {Item} */ item) =>
    item.state === "unsent" && !item.late && age(item) < MOMENT_MS;
  const open = items().filter(({ state }) => state !== "done");
  const shown = open.filter((item) => !isNew(item));
  clearTimeout(moment);
  if (open.some(isNew)) moment = window.setTimeout(() => draw(forms), MOMENT_MS);

  const unsent = shown.filter(({ state }) => state === "unsent");
  const first = open.find(isWaiting);
  const stuck = first?.state === "unsent" && age(first) >= STUCK_MS;
  const mood = first?.state === "asking" ? "held" : stuck ? "stuck" : "waiting";
  const list = /** @type {HTMLDetailsElement} */ (one("#unsent"));
  if (stuck && list.dataset.mood !== mood) list.open = true;
  list.dataset.mood = mood;
  list.hidden = !unsent.length;
  one("#outbox").hidden = !shown.length;
  one("[data-count]", list).textContent = String(unsent.length);
  // The server may have said why, as when its disk is full.
  const reason = first?.state === "unsent" ? refusalOf(first)?.textContent?.trim() : "";
  one("#unsent-reason").textContent = reason ?? "";
  drawRows(one("#unsent-items"), unsent, forms);
  const answered = shown.filter((item) => !unsent.includes(item));
  drawRows(one("#answered-items"), answered, forms);
  for (const part of all("[data-mood]", list)) part.hidden = !part.dataset.mood?.includes(mood);
}

/**
 * A row that has not changed is left alone, so that it keeps the focus and is not read out again.
 * @param {HTMLElement} list
 * @param {Item[]} wanted
 * @param {Forms} forms
 */
function drawRows(list, wanted, forms) {
  const old = childrenByKey(list);
  const rows = wanted.map((item) => {
    const [row, look] = [old.get(item.id), `${item.state} ${item.since}`];
    const drawn = row?.dataset.look === look ? row : rowOf(item, look);
    // Its form may come or go while the row stays.
    const reopen = drawn.querySelector("[data-do=reopen]");
    reopen?.toggleAttribute("hidden", !forms.formOf(item));
    return drawn;
  });
  for (const row of old.values()) if (!rows.includes(row)) row.remove();
  rows.forEach((row, index) => {
    if (row.isConnected) return;
    list.insertBefore(row, list.children[index]);
    const question = row.querySelector("[data-question]");
    if (question instanceof HTMLElement && !wanted[index].late)
      question.focus({ preventScroll: true });
  });
}

/**
 * @param {Item} item
 * @param {string} look
 */
function rowOf(item, look) {
  const refusal = item.state === "unsent" ? null : refusalOf(item);
  const cancelled = item.state === "refused" && refusal && "question" in refusal.dataset;
  const row = fromTemplate(`outbox-${cancelled ? "cancelled" : item.state}`);
  Object.assign(row.dataset, { key: item.id, look });
  one("[data-title]", row).textContent = item.subject;
  one("[data-summary]", row).textContent = item.summary;
  if (refusal && item.state === "asking") row.append(inPlace(refusal));
  else if (refusal && !cancelled) {
    one("[data-reason]", row).append(...all(":scope > p, :scope > ul", refusal));
    const code = refusal.dataset.refusal ?? "";
    const liftable = LIFTABLE.includes(code);
    // Only a slip can be mended in the form. Anything else is for the desk to put right.
    const mendable = item.status === 400 && !liftable && code !== "wrong_seats";
    if (!mendable) one("[data-do=reopen]", row).remove();
    if (!liftable) one("[data-do=retry]", row).remove();
  }
  return row;
}
