/** Keeps a player's report on the phone until the server has answered it. */

import { all, element, newId, on, one } from "./dom.js";
import { dataOf, explain, isFinal, post, refusalIn, succeed } from "./forms.js";
import { refresh } from "./page.js";
import { keep, kept } from "./storage.js";

const RETRY_MS = 3000;
const KEY = `roundhouse:outbox:${one("#page").dataset.player}:${location.pathname}`;

/** @typedef {{url: string, formId: string, fields: [string, string][], summary: string}} Letter */

/** @type {Letter | null} */
let waiting = null;
let sending = false;

export function openOutbox() {
  on("submit", "form[data-outbox]", (target, event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (target);
    const fields = /** @type {[string, string][]} */ ([...dataOf(form, event)]);
    fields.push(["client_id", newId()]);
    one("#turned-down").replaceChildren();
    hold({ url: form.action, formId: form.id, fields, summary: summarise(form) });
    send();
  });
  waiting = kept(KEY);
  if (waiting) refill(waiting);
  setInterval(send, RETRY_MS);
  window.addEventListener("online", send);
  send();
}

/** @param {HTMLFormElement} form */
function summarise(form) {
  const fields = /** @type {HTMLInputElement[]} */ (all("[data-column], :checked", form));
  return fields
    .filter((field) => field.value)
    .map((field) => field.labels?.[0]?.textContent ?? `${field.ariaLabel}: ${field.value}`)
    .join(", ");
}

/** @param {Letter | null} letter */
function hold(letter) {
  waiting = letter;
  keep(KEY, letter);
}

/** @param {Letter} letter */
function formOf({ formId }) {
  return /** @type {HTMLFormElement | null} */ (document.getElementById(formId));
}

/**
 * After a reload, so that a refused report need not be typed again.
 * @param {Letter} letter
 */
function refill(letter) {
  const form = formOf(letter);
  form?.setAttribute("data-keep", "");
  for (const [name, value] of letter.fields) {
    const field = form?.elements.namedItem(name);
    const typed = field instanceof HTMLInputElement && field.type !== "hidden";
    if (typed && field.type === "checkbox") field.checked = true;
    else if (typed || field instanceof RadioNodeList) field.value = value;
  }
}

async function send() {
  const letter = waiting;
  if (!letter || sending) return;
  const data = new FormData();
  for (const field of letter.fields) data.append(...field);
  const token = /** @type {HTMLInputElement} */ (one("[name=csrfmiddlewaretoken]"));
  data.set(token.name, token.value);
  sending = true;
  formOf(letter)?.setAttribute("aria-busy", "true");
  const reply = await post(letter.url, data);
  formOf(letter)?.removeAttribute("aria-busy");
  sending = false;
  const answered = reply !== null && isFinal(reply);
  const refusal = reply && refusalIn(reply);
  one("#unsent").hidden = answered;
  one("#unsent-reason").textContent = (!answered && refusal?.textContent) || "";
  // A newer report may have taken its place meanwhile, and goes next.
  if (!answered || waiting !== letter) return;
  hold(null);
  if (reply.response.ok) return succeed(formOf(letter), reply);
  if (refusal && reply.response.status !== 400) {
    // The table has moved on, and its form may go with it. The figures must not.
    refusal.append(element("p", "", letter.summary));
    one("#turned-down").replaceChildren(refusal);
    return refresh();
  }
  const answer = await explain(formOf(letter), reply);
  if (!answer) return;
  hold({ ...letter, fields: [...letter.fields, answer] });
  await send();
}
