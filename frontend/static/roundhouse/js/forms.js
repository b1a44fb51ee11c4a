/**
 * Sends forms without leaving the page, so that a refusal costs nothing that was typed.
 * The server's half is RefusalMiddleware. A form with `data-plain` is left to the browser.
 */

import { fromTemplate, on, one, parse } from "./dom.js";
import { refresh, refreshChanges, request } from "./page.js";
import { ask, show } from "./questions.js";
import { discard, hasTyping, release } from "./typing.js";

const UPLOAD_TIMEOUT_MS = 180_000;
const PREVIEW_PAUSE_MS = 500;
const FILE_BYTES = 10 * 1024 * 1024;
const CSRF_COOKIE = /(?:^|; )roundhouse_csrf=(\w+)/;

/** @typedef {Awaited<ReturnType<typeof request>>} Reply */

/** Answers given about a form's file, which hold from its preview to its import. */
const answers = /** @type {WeakMap<HTMLFormElement, [string, string][]>} */ (new WeakMap());

let previewTimer = 0;

export function enhanceForms() {
  on("submit", "form[method=post]:not([data-plain], [data-outbox])", (target, event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (target);
    const data = dataOf(form, event);
    for (const [name, value] of answers.get(form) ?? []) data.append(name, value);
    const elsewhere = event.submitter?.getAttribute("formaction");
    submit(form, elsewhere ?? form.action, data, Boolean(elsewhere));
  });
  on("input", "form[id]", (target, event) => {
    const form = /** @type {HTMLFormElement} */ (target);
    form.toggleAttribute("data-keep", hasTyping(form));
    // A preview is of what the form held then, and a choice made in it asks for another.
    const preview = form.querySelector("[data-preview]");
    if (preview?.contains(/** @type {Node} */ (event.target))) previewAgain(form);
    else if (preview) one("[data-reply]", form).replaceChildren();
    if (/** @type {HTMLInputElement} */ (event.target).type === "file") answers.delete(form);
  });
  document.addEventListener("released", ({ target }) => {
    answers.delete(/** @type {HTMLFormElement} */ (target));
  });
  on("click", "[data-start-again]", (button) => {
    const form = button.closest(".set-aside")?.querySelector("form") ?? button.closest("form");
    if (form) discard(form);
    refresh();
  });
}

/**
 * After a pause, since the arrow keys pass through each choice on the way to the one that is meant.
 * @param {HTMLFormElement} form
 */
function previewAgain(form) {
  clearTimeout(previewTimer);
  previewTimer = setTimeout(
    () => (form.getAttribute("aria-busy") ? previewAgain(form) : form.requestSubmit()),
    PREVIEW_PAUSE_MS,
  );
}

/**
 * @param {HTMLFormElement} form
 * @param {SubmitEvent} event
 */
export function dataOf(form, { submitter }) {
  const data = new FormData(form);
  if (submitter instanceof HTMLButtonElement && submitter.name) {
    data.append(submitter.name, submitter.value);
  }
  return data;
}

/**
 * Null if there was no usable answer, in which case the request may or may not have arrived.
 * @param {string} url
 * @param {FormData} body
 */
export async function post(url, body) {
  const uploading = [...body.values()].some((value) => value instanceof File);
  // The form's own token is as old as the form, and signing in or out since then has ended it.
  const token = document.cookie.match(CSRF_COOKIE)?.[1];
  if (token) body.set("csrfmiddlewaretoken", token);
  const options = { method: "POST", body, headers: { "X-Requested-With": "roundhouse-form" } };
  return request(url, options, uploading ? UPLOAD_TIMEOUT_MS : undefined).catch(() => null);
}

/**
 * @param {HTMLFormElement} form
 * @param {string} url Read once, since a refresh may give the form another while a question is open.
 * @param {FormData} data
 * @param {boolean} isAside For a button with an action of its own, which leaves the form to be sent.
 */
async function submit(form, url, data, isAside) {
  if (form.getAttribute("aria-busy")) return;
  if ([...data.values()].some((value) => value instanceof File && value.size > FILE_BYTES)) {
    return show(form, fromTemplate("too-large"));
  }
  form.setAttribute("aria-busy", "true");
  const reply = await post(url, data);
  form.removeAttribute("aria-busy");
  if (!reply) return show(form, fromTemplate("no-answer"));
  if (reply.response.status === 204) return isAside ? refresh() : succeed(form, reply);
  const answer = await explain(form, reply);
  if (!answer) return;
  data.append(...answer);
  if (!["confirm", "revision"].includes(answer[0])) {
    answers.set(form, [...(answers.get(form) ?? []), answer]);
  }
  await submit(form, url, data, isAside);
}

/**
 * @param {HTMLFormElement} form
 * @param {Reply} reply
 */
async function succeed(form, { response }) {
  const next = response.headers.get("Location");
  if (next && next !== location.pathname) return location.assign(next);
  finish(form);
  // On a phone, an open form would hide what it has just made.
  if ("fold" in form.dataset) form.closest("details")?.removeAttribute("open");
  await ("result" in form.dataset ? refreshChanges() : refresh());
}

/**
 * For a form that has been saved. A result's figures stay on show until a refresh confirms them.
 * @param {HTMLFormElement} form
 */
export function finish(form) {
  if ("result" in form.dataset) release(form);
  else discard(form);
}

/**
 * Shows a reply. If it is a question, resolves to the field that the answer adds to the form.
 * @param {HTMLFormElement | null} form
 * @param {Reply} reply
 * @returns {Promise<[string, string] | null>}
 */
export async function explain(form, { response, html }) {
  const content = parse(html).querySelector("[data-refusal], [data-preview], main .lead");
  if (!(content instanceof HTMLElement)) {
    show(form, fromTemplate(response.status === 413 ? "too-large" : "no-answer"));
    return null;
  }
  if (!("question" in content.dataset)) {
    const focused = document.activeElement?.closest("[data-preview] [id]")?.id;
    show(form, content);
    if (focused) document.getElementById(focused)?.focus();
    return null;
  }
  const button = await ask(form, content);
  if (button?.dataset.dismiss === "discard") {
    if (form) discard(form);
    refresh();
  }
  return button?.name ? [button.name, button.value] : null;
}
