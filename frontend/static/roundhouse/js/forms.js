/**
 * Sends forms without leaving the page, so that a refusal costs nothing that was typed.
 * The server's half is RefusalMiddleware. A form with `data-plain` is left to the browser.
 */

import { all, fromTemplate, on, one, parse } from "./dom.js";
import { refresh, request } from "./page.js";

const UPLOAD_TIMEOUT_MS = 180_000;
const FILE_BYTES = 10 * 1024 * 1024;

/** @typedef {Awaited<ReturnType<typeof request>>} Reply */

/** Answers given about a form's file, which hold from its preview to its import. */
const answers = /** @type {WeakMap<HTMLFormElement, [string, string][]>} */ (new WeakMap());

export function enhanceForms() {
  on("submit", "form[method=post]:not([data-plain], [data-outbox])", (target, event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (target);
    const data = dataOf(form, event);
    for (const [name, value] of answers.get(form) ?? []) data.append(name, value);
    submit(form, form.action, data);
  });
  on("input", "form[id]", (target, event) => {
    const form = /** @type {HTMLFormElement} */ (target);
    form.toggleAttribute("data-keep", hasTyping(form));
    // A preview is of what the form held then.
    if (form.querySelector("[data-preview]")) one("[data-reply]", form).replaceChildren();
    if (/** @type {HTMLInputElement} */ (event.target).type === "file") answers.delete(form);
  });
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

/** @param {HTMLFormElement} form */
function hasTyping(form) {
  return [...form.elements].some((field) => {
    if (field instanceof HTMLSelectElement) {
      const chosen = [...field.options].findIndex((option) => option.defaultSelected);
      return field.selectedIndex !== Math.max(chosen, 0);
    }
    if (field instanceof HTMLInputElement && ["checkbox", "radio"].includes(field.type)) {
      return field.checked !== field.defaultChecked;
    }
    const typed = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
    return typed && field.value !== field.defaultValue;
  });
}

/**
 * Null if there was no usable answer, in which case the request may or may not have arrived.
 * @param {string} url
 * @param {FormData} body
 */
export async function post(url, body) {
  const uploading = [...body.values()].some((value) => value instanceof File);
  const options = { method: "POST", body, headers: { "X-Requested-With": "roundhouse-form" } };
  try {
    const reply = await request(url, options, uploading ? UPLOAD_TIMEOUT_MS : undefined);
    // A proxy's own error page says nothing of use. Roundhouse's says what is wrong.
    return reply.response.status > 500 && !refusalIn(reply) ? null : reply;
  } catch {
    return null;
  }
}

/** @param {Reply} reply */
export function refusalIn({ html }) {
  return parse(html).querySelector("[data-refusal]:not([data-question])");
}

/**
 * Whether the server has decided on a request, so that sending it again would be of no use.
 * @param {Reply} reply
 */
export function isFinal({ response }) {
  return response.status < 500 && response.status !== 429;
}

/**
 * @param {HTMLFormElement} form
 * @param {string} url Read once, since a refresh may give the form another while a question is open.
 * @param {FormData} data
 */
async function submit(form, url, data) {
  if (form.getAttribute("aria-busy")) return;
  if ([...data.values()].some((value) => value instanceof File && value.size > FILE_BYTES)) {
    return show(form, fromTemplate("too-large"));
  }
  form.setAttribute("aria-busy", "true");
  const reply = await post(url, data);
  form.removeAttribute("aria-busy");
  if (!reply) return show(form, fromTemplate("no-answer"));
  if (reply.response.status === 204) return succeed(form, reply);
  const answer = await explain(form, reply);
  if (!answer) return;
  data.append(...answer);
  if (!["confirm", "revision"].includes(answer[0])) {
    answers.set(form, [...(answers.get(form) ?? []), answer]);
  }
  await submit(form, url, data);
}

/**
 * @param {HTMLFormElement | null} form
 * @param {Reply} reply
 */
export async function succeed(form, { response }) {
  const next = response.headers.get("Location");
  if (next && next !== location.pathname) return location.assign(next);
  if (form) {
    // A result's figures stay on show until the refresh confirms them.
    if ("result" in form.dataset) release(form);
    else discard(form);
  }
  await refresh();
}

/** @param {HTMLFormElement} form */
function release(form) {
  form.querySelector("[data-reply]")?.replaceChildren();
  form.removeAttribute("data-keep");
  answers.delete(form);
}

/** @param {HTMLFormElement} form */
function discard(form) {
  form.reset();
  release(form);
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
    show(form, content);
    return null;
  }
  const button = await ask(content);
  if (button?.dataset.dismiss === "discard") {
    if (form) discard(form);
    refresh();
  }
  return button?.name ? [button.name, button.value] : null;
}

/**
 * @param {HTMLFormElement | null} form
 * @param {HTMLElement} content
 */
function show(form, content) {
  const slot = form?.isConnected && form.querySelector("[data-reply]");
  if (!slot) {
    content.id = "question-text";
    ask(content, fromTemplate("close-question"));
    return;
  }
  form.setAttribute("data-keep", "");
  slot.replaceChildren(content);
  slot.scrollIntoView({ block: "nearest" });
}

/**
 * @param {HTMLElement[]} content
 * @returns {Promise<HTMLButtonElement | null>}
 */
function ask(...content) {
  const dialog = /** @type {HTMLDialogElement} */ (one("#question"));
  dialog.replaceChildren(...content);
  if (!dialog.open) dialog.showModal();
  return new Promise((resolve) => {
    for (const button of all("button", dialog)) {
      button.addEventListener("click", () => {
        resolve(/** @type {HTMLButtonElement} */ (button));
        dialog.close();
      });
    }
    dialog.addEventListener("cancel", () => resolve(null), { once: true });
  });
}
