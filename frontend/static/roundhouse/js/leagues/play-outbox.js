/** Keeps each play on the phone until the server has answered it, however many pile up. */

import { all, fromTemplate, one, parse } from "../dom.js";
import { explain, isFinal, post } from "../forms.js";
import { keep, kept } from "../storage.js";
import { form } from "./play-form.js";

/**
 * @import {Draft} from "./play-form.js"
 * @typedef {"unsent" | "refused" | "counted" | "pending" | "removed"} State
 * @typedef {{id: string, draft: Draft, fields: [string, string][], state: State, problem?: string}} Letter
 */

const KEY = `roundhouse:plays:${location.pathname}`;
const RETRY_MS = 3000;

/** @type {Map<string, Letter>} */
const letters = new Map();
/** The ids of those on their way. */
const travelling = new Set();

/** @returns {Letter[]} */
function stored() {
  return kept(KEY) ?? [];
}

/**
 * Storage is read again each time, since another tab may have added to it.
 * @param {Letter} letter
 * @param {boolean} wanted
 */
function store(letter, wanted) {
  const others = stored().filter(({ id }) => id !== letter.id);
  const remaining = wanted ? [...others, letter] : others;
  keep(KEY, remaining.length ? remaining : null);
}

/**
 * @param {Letter} letter
 * @param {State} state
 */
export function settle(letter, state) {
  letter.state = state;
  const done = (/** @type {Letter} */ each) => !["unsent", "refused"].includes(each.state);
  for (const each of letters.values()) if (done(each)) letters.delete(each.id);
  letters.set(letter.id, letter);
  store(letter, !done(letter));
  showReceipts();
}

/** @param {Letter} letter */
export function forget(letter) {
  letters.delete(letter.id);
  store(letter, false);
  showReceipts();
}

/** @param {HTMLElement} button */
export function letterOf(button) {
  return letters.get(button.closest("[data-key]")?.getAttribute("data-key") ?? "");
}

/**
 * @param {string} url
 * @param {[string, string][]} fields
 */
export async function deliver(url, fields) {
  const data = new FormData();
  for (const field of fields) data.append(...field);
  const token = /** @type {HTMLInputElement} */ (one("[name=csrfmiddlewaretoken]"));
  data.set(token.name, token.value);
  const reply = await post(url, data);
  return reply && isFinal(reply) ? reply : null;
}

/**
 * The first try, while its sender is watching. False if it was refused, and is still in the form.
 * @param {Letter} letter
 * @returns {Promise<boolean>}
 */
export async function sendNew(letter) {
  store(letter, true);
  const reply = await deliver(form.action, letter.fields);
  const state = reply && stateIn(reply);
  if (!reply || state) {
    settle(letter, state ?? "unsent");
    return true;
  }
  forget(letter);
  const answer = await explain(form, reply);
  return answer ? sendNew({ ...letter, fields: [...letter.fields, answer] }) : false;
}

/**
 * Null for a refusal. A Wi-Fi sign-in page that answers in the server's place has saved nothing.
 * @param {{response: Response, html: string}} reply
 * @returns {State | null}
 */
function stateIn({ response, html }) {
  if (!response.ok) return null;
  return response.headers.get("Content-Type") === "application/json"
    ? JSON.parse(html).status
    : "unsent";
}

async function retry() {
  for (const letter of [...letters.values()]) {
    if (letter.state !== "unsent" || travelling.has(letter.id)) continue;
    travelling.add(letter.id);
    const reply = await deliver(form.action, letter.fields);
    travelling.delete(letter.id);
    if (!reply) return;
    const state = stateIn(reply) ?? "refused";
    if (state === "unsent") return;
    if (state === "refused")
      letter.problem = parse(reply.html).querySelector("p")?.textContent ?? "";
    settle(letter, state);
  }
}

function showReceipts() {
  const receipts = [...letters.values()].map(({ id, draft, state, problem }) => {
    const receipt = fromTemplate("receipt");
    receipt.dataset.key = id;
    receipt.classList.toggle("good", state === "counted" || state === "pending");
    receipt.classList.toggle("problem", state === "refused");
    for (const part of all("[data-when]", receipt)) {
      part.hidden = !part.dataset.when?.split(" ").includes(state);
    }
    const seats = draft.seats.map(({ label, score }) => `${label} ${score}`.trim());
    one("[data-summary]", receipt).textContent = `${draft.game}: ${seats.join(", ")}`;
    one("[data-problem]", receipt).textContent = problem ?? "";
    return receipt;
  });
  one("#receipts").replaceChildren(...receipts);
}

export function openPlayOutbox() {
  for (const letter of stored()) letters.set(letter.id, letter);
  showReceipts();
  setInterval(retry, RETRY_MS);
  window.addEventListener("online", retry);
  retry();
}
