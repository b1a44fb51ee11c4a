/** Brings the page up to date in place. Focus stays, and so does a form with typing in it. */

import { all, element, one, parse } from "./dom.js";
import { protectTyping } from "./typing.js";

const TIMEOUT_MS = 15_000;
const LONGEST_WAIT_MS = 10_000;
let latest = Promise.resolve();
let queued = false;
let failures = 0;
let retry = 0;

/** The version of the event that the page was rendered from. */
export function pageVersion() {
  return Number(one("#page").dataset.version);
}

/** One at a time, and always one that starts after this call. */
export function refresh() {
  if (!queued) {
    queued = true;
    latest = latest.then(() => {
      queued = false;
      clearTimeout(retry);
      return morph().catch(tryAgainLater);
    });
  }
  return latest;
}

// The socket may have stayed open, and it does not tell of the same change twice.
function tryAgainLater() {
  const wait = Math.min(1000 * 2 ** failures++, LONGEST_WAIT_MS);
  retry = window.setTimeout(refresh, wait * (0.5 + Math.random() / 2));
}

/**
 * `fetch`, but poor Wi-Fi cannot leave it hanging, and an answer that is not Roundhouse's is no
 * answer: a Wi-Fi sign-in page says 200 to anything, and a closed tunnel says 404.
 * @param {string} url
 * @param {RequestInit} options
 */
export async function request(url, options = {}, timeout = TIMEOUT_MS) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), timeout);
  try {
    const response = await fetch(url, { ...options, signal: abort.signal });
    // An oversized upload is turned away before it reaches the part that signs the answers.
    if (!response.headers.has("Answered-By") && response.status !== 413) {
      throw new Error("Something else answered in Roundhouse's place");
    }
    return { response, html: await response.text() };
  } finally {
    clearTimeout(timer);
  }
}

async function morph() {
  const { response, html } = await request(location.href);
  if (response.redirected || [403, 404].includes(response.status)) return location.reload();
  if (!response.ok) return tryAgainLater();
  const fresh = parse(html);
  const focused = document.activeElement;
  const target = one("#page");
  const { htmx } = /** @type {any} */ (window);
  const text = one("#page", fresh).outerHTML;
  const reveal = protectTyping(fresh);
  await htmx.swap({ text, target, sourceElement: target, swap: "outerMorph" });
  reveal();
  if (focused instanceof HTMLElement && document.activeElement === document.body) {
    focused.focus({ preventScroll: true });
  }
  failures = 0;
  for (const message of all(".toast", fresh)) toast(message.textContent ?? "");
  document.dispatchEvent(new Event("refreshed"));
}

/** @param {string} text */
export function toast(text) {
  const message = element("p", "toast", text);
  one("#toasts").replaceChildren(message);
  expire(message);
}

/** @param {HTMLElement} message */
export function expire(message) {
  setTimeout(() => message.remove(), 2500 + 60 * (message.textContent ?? "").length);
}
