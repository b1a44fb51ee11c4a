/** The other players, round the table. Each keeps its element, so a tap never misses. */

import { childrenByKey, element, one } from "../roundhouse/js/dom.js";
import { nameOf, say } from "../roundhouse/js/online/words.js";
import { handSign } from "./art.js";

/** @import {TableSeat} from "../roundhouse/js/online/table-socket.js" */
/** @import {View} from "./view.js" */

/**
 * @typedef {object} Extras
 * @property {{total: number | null, wins: number}[]} [running] A switching event's figures, by seat.
 * @property {number | null} [aimedAt] The offer that the player has tapped.
 */

/** Places round a wide screen's table, clockwise from the viewer's left, and which each count uses. */
const CHAIRS = [
  [0.06, 1],
  [0, 0.2],
  [0.25, 0],
  [0.5, 0],
  [0.75, 0],
  [1, 0.2],
  [0.94, 1],
  [0.5, 1.25],
];
const CHAIRS_USED = ["", "3", "24", "135", "1245", "12345", "012456", "0123456", "01234567"];

/**
 * @param {View} view
 * @param {TableSeat[]} seats
 * @param {Extras} extras
 */
export function showRivals(view, seats, extras = {}) {
  const list = one("#rivals");
  const first = view.seat === null ? 0 : view.seat + 1;
  const order = seats.map((_, i) => (first + i) % seats.length).filter((s) => s !== view.seat);
  const shown = childrenByKey(list);
  const tiles = order.map((seat, i) => {
    const tile = shown.get(`${seat}`) ?? newTile(view.seat === null ? "div" : "button", seat);
    const [x, y] = CHAIRS[Number(CHAIRS_USED[order.length][i])];
    tile.style.setProperty("--x", `${x}`);
    tile.style.setProperty("--y", `${y}`);
    fill(tile, view, seats, seat, extras);
    one("kbd", tile).textContent = view.seat === null ? "" : `${i + 1}`;
    return tile;
  });
  if (tiles.length !== shown.size || tiles.some((tile, i) => list.children[i] !== tile)) {
    list.replaceChildren(...tiles);
  }
}

/**
 * @param {string} tag
 * @param {number} seat
 */
function newTile(tag, seat) {
  const tile = element(tag, "rival");
  tile.dataset.key = `${seat}`;
  const parts = ["name", "shout", "hidden-label", "score", "note"].map((n) => element("span", n));
  tile.append(element("kbd", ""), ...parts);
  return tile;
}

/**
 * @param {HTMLElement} tile
 * @param {View} view
 * @param {TableSeat[]} seats
 * @param {number} seat
 * @param {Extras} extras
 */
function fill(tile, view, seats, seat, { running, aimedAt }) {
  const offer = view.offers.find((each) => each.seat === seat);
  const sign = offer ? `${offer.count} ${offer.palm}` : "";
  if (tile.dataset.sign !== sign) {
    const shout = offer && view.rules.silent ? handSign(offer) : `${offer?.count ?? ""}`;
    one(".shout", tile).replaceChildren(shout);
    one(".shout", tile).ariaHidden = "true";
  }
  Object.assign(tile.dataset, { sign, count: offer?.count ?? "" });
  tile.classList.toggle("matches", !!offer && offer.count === view.hand?.offer?.length);
  tile.classList.toggle("aimed", !!offer && offer.id === aimedAt);
  const spoken = offer ? say(offer.palm === "in" ? "asks" : "offers", offer) : say("no_offer");
  const wins = running?.[seat]?.wins ?? view.corners[seat];
  const total = running ? (running[seat]?.total ?? "–") : view.totals[seat];
  write(tile, ".name", nameOf(seats, seat));
  write(tile, ".hidden-label", spoken);
  write(tile, ".score", `${total}${wins ? ` · ★${wins}` : ""}`);
  write(tile, ".note", noteOn(view, seats[seat], seat));
}

/**
 * @param {View} view
 * @param {TableSeat} who
 * @param {number} seat
 */
function noteOn(view, who, seat) {
  if (view.phase === "over") return "";
  if (who.stand_in) return say("bot_playing");
  if (!who.bot && !who.connected) return say("away");
  return view.phase === "sorting" && view.ready.includes(seat) ? say("ready") : "";
}

/**
 * @param {HTMLElement} tile
 * @param {string} selector
 * @param {string} text
 */
function write(tile, selector, text) {
  const part = one(selector, tile);
  if (part.textContent !== text) part.textContent = text;
}
