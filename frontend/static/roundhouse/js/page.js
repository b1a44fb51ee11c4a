/** Brings the page up to date in place. Focus stays, and so does a form with typing in it. */

import { all, element, one, parse } from "./dom.js";

const TIMEOUT_MS = 15_000;
let latest = Promise.resolve();
let queued = false;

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
      // Without a connection the page stays as it is, and the socket's return refreshes it.
      return morph().catch(() => {});
    });
  }
  return latest;
}

/**
 * `fetch`, but poor Wi-Fi cannot leave it hanging.
 * @param {string} url
 * @param {RequestInit} options
 */
export async function request(url, options = {}, timeout = TIMEOUT_MS) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), timeout);
  try {
    const response = await fetch(url, { ...options, signal: abort.signal });
    return { response, html: await response.text() };
  } finally {
    clearTimeout(timer);
  }
}

async function morph() {
  const { response, html } = await request(location.href);
  if (response.redirected || [403, 404].includes(response.status)) return location.reload();
  if (!response.ok) return;
  const fresh = parse(html);
  const focused = document.activeElement;
  const target = one("#page");
  const { htmx } = /** @type {any} */ (window);
  const text = one("#page", fresh).outerHTML;
  await htmx.swap({ text, target, sourceElement: target, swap: "outerMorph" });
  if (focused instanceof HTMLElement && document.activeElement === document.body) {
    focused.focus({ preventScroll: true });
  }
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
