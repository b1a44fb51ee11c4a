/** Marks the browser's tab while the table waits for this player. */

import { one } from "../dom.js";
import { say } from "./words.js";

const icon = /** @type {HTMLLinkElement} */ (one("link[rel=icon]"));
const usual = { title: document.title, icon: icon.href };
const LAMP = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><circle cx="8" cy="8" r="7" fill="#2fa84f" stroke="#fff"/></svg>',
)}`;

/** @param {boolean} waitedFor */
export function signalTurn(waitedFor) {
  const title = waitedFor ? `● ${say("your_turn")} · ${usual.title}` : usual.title;
  if (document.title === title) return;
  document.title = title;
  icon.href = waitedFor ? LAMP : usual.icon;
}
