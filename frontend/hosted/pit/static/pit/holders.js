/** Everyone's cards in a replay, one row for each seat. */

import { all, element, one } from "../roundhouse/js/dom.js";
import { nameOf, say } from "../roundhouse/js/online/words.js";
import { picture } from "./art.js";
import { cardsInWords, groupsOf } from "./recap.js";
import { BULL_AND_BEAR } from "./view.js";

/** @import {TableSeat} from "../roundhouse/js/online/table-socket.js" */
/** @import {Step} from "./recap.js" */

const FLIGHT_MS = 500;

/**
 * @param {Step} step
 * @param {TableSeat[]} seats
 * @param {boolean} forward Whether this step follows the one on show, so that its cards can fly.
 */
export function showHolders(step, seats, forward) {
  const rows = seats.map((_, seat) => drawRow(step, seat, nameOf(seats, seat)));
  one("#holders").replaceChildren(...rows);
  if (!step.trade || !forward || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const [first, second] = step.trade.seats.map((seat) => rows[seat]);
  fly(first, second);
  fly(second, first);
}

/**
 * @param {Step} step
 * @param {number} seat
 * @param {string} name
 */
function drawRow({ held, trade, ending }, seat, name) {
  const side = trade?.seats.indexOf(seat) ?? -1;
  const got = trade && side >= 0 ? trade.cards[1 - side] : [];
  const row = element("li", side >= 0 || ending?.winner === seat ? "holder active" : "holder");
  row.dataset.key = `${seat}`;
  const heading = element("p", "");
  heading.append(element("strong", "", name));
  for (const card of BULL_AND_BEAR.filter((each) => held[seat].includes(each))) {
    heading.append(Object.assign(element("span", "badge", say(card)), { ariaHidden: "true" }));
  }
  const points = ending?.points?.[seat];
  if (points) heading.append(element("b", "", points > 0 ? `+${points}` : `−${-points}`));
  const cards = element("div", "shown-hand");
  cards.setAttribute("role", "img");
  cards.setAttribute("aria-label", cardsInWords(held[seat]));
  for (const [card, count] of groupsOf(held[seat])) {
    const kept = count - got.filter((each) => each === card).length;
    for (let i = 0; i < count; i++) {
      const face = element("span", i < kept ? "" : "arrived");
      face.append(picture(card));
      cards.append(face);
    }
  }
  row.append(heading, cards);
  return row;
}

/**
 * @param {HTMLElement} giver
 * @param {HTMLElement} taker
 */
function fly(giver, taker) {
  const [from, to] = [giver, taker].map((row) => row.getBoundingClientRect());
  const path = [{ transform: `translate(${from.x - to.x}px, ${from.y - to.y}px)` }, {}];
  for (const card of all(".arrived", taker)) {
    card.animate(path, { duration: FLIGHT_MS, easing: "ease-in-out" });
  }
}
