/**
 * A finished hand (games/pit/recap.py) as steps: the deal, each trade, and the end.
 *
 * @typedef {{seats: number[], cards: string[][]}} Trade
 * @typedef {{number: number, dealer: number, dealt: string[][], trades: Trade[],
 *   ending: {type: string, winner?: number, points?: number[]}}} Recap
 * @typedef {{held: string[][], trade?: Trade, ending?: Recap["ending"]}} Step
 */

import { nameOf, say } from "../roundhouse/js/online/words.js";
import { BULL_AND_BEAR, describe } from "./view.js";

/** @import {TableSeat} from "../roundhouse/js/online/table-socket.js" */

/** @param {Recap} recap */
export function stepsOf({ dealt, trades, ending }) {
  /** @type {Step[]} */
  const steps = [{ held: dealt }];
  let held = dealt;
  for (const trade of trades) {
    held = held.map((cards) => [...cards]);
    trade.seats.forEach((seat, side) => {
      for (const card of trade.cards[side]) held[seat].splice(held[seat].indexOf(card), 1);
      held[seat].push(...trade.cards[1 - side]);
    });
    steps.push({ held, trade });
  }
  return [...steps, { held, ending }];
}

/**
 * Each kind with its count, the largest group first, and the Bull and the Bear last.
 * @param {string[]} cards
 * @returns {[string, number][]}
 */
export function groupsOf(cards) {
  const count = (/** @type {string} */ name) => cards.filter((card) => card === name).length;
  const weight = (/** @type {string} */ name) => (BULL_AND_BEAR.includes(name) ? 0 : count(name));
  const names = [...new Set(cards)].sort().sort((a, b) => weight(b) - weight(a));
  return names.map((name) => [name, count(name)]);
}

/** @param {string[]} cards */
export function cardsInWords(cards) {
  return new Intl.ListFormat(document.documentElement.lang).format(
    groupsOf(cards).map(([name, count]) =>
      BULL_AND_BEAR.includes(name) ? say(`the_${name}`) : say("some", { count, name: say(name) }),
    ),
  );
}

/**
 * @param {Step} step
 * @param {number} dealer
 * @param {TableSeat[]} seats
 */
export function stepInWords({ trade, ending }, dealer, seats) {
  if (ending) return describe(ending, seats, null);
  if (!trade) return say("dealt", { name: nameOf(seats, dealer) });
  const [first, second] = trade.seats.map((seat) => nameOf(seats, seat));
  const [gave, got] = trade.cards.map(cardsInWords);
  return say("gave", { first, second, gave, got });
}

/**
 * The steps at which a card has a new holder, starting with the deal.
 * @param {Step[]} steps
 * @param {string} card
 */
export function travelsOf(steps, card) {
  return steps
    .map(({ held }, at) => ({ at, seat: held.findIndex((cards) => cards.includes(card)) }))
    .filter(({ seat }, at, all) => seat !== all[at - 1]?.seat);
}
