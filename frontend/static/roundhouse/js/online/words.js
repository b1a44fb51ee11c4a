/** The words that the page's template gave its script. */

import { one } from "../dom.js";

/** @import {TableSeat} from "./table-socket.js" */

/** @type {Record<string, string>} */
const words = JSON.parse(one("#words").textContent ?? "");

/**
 * @param {string} key One of those in the `words` that the game's `table_context` gives.
 * @param {Record<string, unknown>} fields
 */
export function say(key, fields = {}) {
  return (words[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => String(fields[name]));
}

/**
 * @param {TableSeat[]} seats
 * @param {number} seat
 */
export function nameOf(seats, seat) {
  return seats[seat].name || say(seats[seat].bot ? "bot" : "player", { number: seat + 1 });
}
