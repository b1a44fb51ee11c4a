/** The player's own cards, grouped by commodity. */

import { all, element, one } from "../roundhouse/js/dom.js";
import { say } from "../roundhouse/js/online/words.js";
import { picture } from "./art.js";
import { BULL_AND_BEAR } from "./view.js";

/** @import {Rules, View} from "./view.js" */

const LETTERS = "ASDFGHJK";
let drawn = "";

/**
 * @param {Rules} rules
 * @param {string} card
 */
export function letterOf(rules, card) {
  return LETTERS[rules.commodities.indexOf(card)] ?? (card === "Bull" ? "N" : "M");
}

/**
 * @param {View} view
 * @param {string[]} raised The cards on offer, or set aside for one.
 * @param {(card: string) => boolean} fits Whether these cards could be given just now.
 */
export function showHand({ hand, rules }, raised, fits) {
  const cards = hand?.cards ?? [];
  const now = JSON.stringify([cards, rules.commodities]);
  // Redrawn only when the cards change, so that others' trades cannot steal a tap.
  if (now !== drawn) draw(cards, rules);
  drawn = now;
  for (const button of all(".playing-card")) {
    const { card = "", position } = button.dataset;
    const up = Number(position) <= raised.filter((each) => each === card).length;
    button.setAttribute("aria-pressed", `${up}`);
    button.classList.toggle("unfit", !fits(card));
  }
}

/**
 * @param {string[]} cards
 * @param {Rules} rules
 */
function draw(cards, rules) {
  const list = one("#hand");
  const focused = all(".playing-card", list).indexOf(/** @type {any} */ (document.activeElement));
  const suits = [...rules.commodities, ...BULL_AND_BEAR].flatMap((name) => {
    const held = cards.filter((card) => card === name);
    const suit = element("div", "suit");
    suit.append(...held.map((card, i) => drawCard(card, i + 1, rules)));
    return held.length ? [suit] : [];
  });
  list.replaceChildren(...suits);
  all(".playing-card", list)[focused]?.focus({ preventScroll: true });
}

/**
 * @param {string} card
 * @param {number} position
 * @param {Rules} rules
 */
function drawCard(card, position, rules) {
  const button = element("button", "playing-card");
  const value = rules.values[rules.commodities.indexOf(card)] ?? "−20";
  Object.assign(button.dataset, { card, position });
  button.append(element("span", "", `${value}`), picture(card), element("span", "", say(card)));
  button.append(element("span", "hidden-label", say("card", { count: Math.min(position, 4) })));
  if (position === 1) button.append(element("kbd", "", letterOf(rules, card)));
  return button;
}
