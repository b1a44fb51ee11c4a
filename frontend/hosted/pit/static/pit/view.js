/**
 * Pit's view (games/pit/views.py), and the words to describe it.
 *
 * @typedef {{id: number, seat: number, count: number, palm: "in" | "out"}} Offer
 * @typedef {{cards: string[], offer: string[] | null, corner: {kind: string} | null,
 *   swaps: object[]}} Hand
 * @typedef {{commodities: string[], values: number[], target: number | null,
 *   hands: number | null, silent: boolean, practice: boolean}} Rules
 * @typedef {{seat: number | null, rules: Rules, phase: string, deal: number, dealer: number,
 *   deadline_ms: number | null, time_called: boolean, ready: number[], counts: number[],
 *   totals: number[], corners: number[], offers: Offer[], hand: Hand | null,
 *   last_corner: {winner: number, commodity: string, kind: string} | null}} View
 */

import { listOf } from "../roundhouse/js/dom.js";
import { nameOf, say } from "../roundhouse/js/online/words.js";

/** @import {TableSeat} from "../roundhouse/js/online/table-socket.js" */

export const BULL_AND_BEAR = ["Bull", "Bear"];

/**
 * What a happening means to this viewer, or "" if it is too small to mention.
 * @param {any} happening
 * @param {TableSeat[]} seats
 * @param {number | null} viewer
 */
export function describe(happening, seats, viewer) {
  const name = (/** @type {number} */ seat) => nameOf(seats, seat);
  switch (happening.type) {
    case "open":
      return say("opened");
    case "void":
      return say("void");
    case "trade": {
      const [first, second] = /** @type {number[]} */ (happening.seats);
      if (viewer === null) {
        return say("traded", { first: name(first), second: name(second), count: happening.count });
      }
      const cards = /** @type {string[]} */ (happening.got ?? []).map((card) => say(card));
      const partner = name(first === viewer ? second : first);
      return cards.length ? say("swapped", { name: partner, cards: listOf(cards) }) : "";
    }
    case "corner": {
      const { winner, kind, commodity } = happening;
      const points = /** @type {number[]} */ (happening.points);
      const won = say(kind, {
        name: name(winner),
        commodity: say(commodity),
        points: points[winner],
      });
      const lost = points.flatMap((n, seat) => (n < 0 ? [`${name(seat)} −${-n}`] : []));
      return [won, ...lost].join(" · ");
    }
    default:
      return "";
  }
}
