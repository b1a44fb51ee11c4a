/** The words that the page's template gave its script. */

import { one } from "../dom.js";

/** @import {TableSeat} from "./table-socket.js" */

/** @type {Record<string, string>} */
const words = JSON.parse(one("#words").textContent ?? "");

/**
 * @param {string} key One of the game's in frontend/hosted/pit/words.py or frontend/hosted/empire_builder/words.py.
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
