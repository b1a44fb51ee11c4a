/** Small pieces that the panels share. */

import { listOf } from "../roundhouse/js/dom.js";
import { html, svg } from "../roundhouse/js/online/markup.js";
import { say } from "../roundhouse/js/online/words.js";
import { board, cityAt, nearestCity, pointOf } from "./board.js";

/** @import {Attributes, Child} from "../roundhouse/js/online/markup.js" */
/** @import {Place} from "./board.js" */
/** @import {Step} from "./steps.js" */

/**
 * A button that the page's script answers by `name`.
 * @param {string} name
 * @param {unknown} value
 * @param {Attributes} attributes
 * @param {Child[]} content
 */
export function control(name, value, attributes, ...content) {
  const data = { "data-do": name, "data-key": name, "data-value": JSON.stringify(value) };
  return html("button", { class: "button", ...data, ...attributes }, ...content);
}

/**
 * One that cannot be taken yet stays in reach of the keyboard.
 * @param {Step} step
 * @param {Attributes} attributes
 */
export function stepButton({ label, actions }, attributes = {}) {
  const state = { "aria-disabled": !actions.length && "true", "data-key": actions[0]?.type };
  return control("play", actions, { ...state, ...attributes }, label);
}

/**
 * A sample of a player's line, with their train's number.
 * @param {string} colour
 * @param {number} [seat]
 */
export function swatch(colour, seat) {
  const line = (/** @type {string} */ kind) => svg("path", { class: kind, d: "M3 9h20" });
  return html(
    "span",
    { class: `swatch ${colour}`, "aria-hidden": "true" },
    seat !== undefined && html("b", {}, `${seat + 1}`),
    svg("svg", { viewBox: "0 0 26 18", class: "track" }, line("wax"), line("grain")),
  );
}

/** @param {Place} place */
export function placeName(place) {
  const city = cityAt(place);
  return city ? say(city.name) : say("near", { city: say(nearestCity(pointOf(place)).name) });
}

/**
 * @param {number} card
 * @param {string} drawer
 */
export function eventText(card, drawer) {
  const { kind, cities, river } = board.events[card];
  return say(`event_${kind}`, {
    cities: nameList(cities),
    river: river && say(river),
    name: drawer,
  });
}

/** @param {{good: string, city: string, payout: number}} demand */
export function demandText({ good, city, payout }) {
  return say("demand", { good: say(good), city: say(city), payout });
}

/** @param {string[]} names Of goods or cities. */
export function nameList(names) {
  return listOf(names.map((name) => say(name)));
}
