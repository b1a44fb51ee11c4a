/** The log: happenings in plain words. */

import { html } from "../roundhouse/js/online/markup.js";
import { nameOf, say } from "../roundhouse/js/online/words.js";
import { board, cityAt, fetchData } from "./board.js";
import { eventText, placeName } from "./parts.js";

/** @import {TableSeat} from "../roundhouse/js/online/table-socket.js" */
/** @import {Frame, View} from "./view.js" */

const HAPPENINGS_KEPT = 240;

/**
 * "" if it is not worth a line.
 * @param {any} happening
 * @param {TableSeat[]} seats
 */
export function describe(happening, seats) {
  const { type, seat, to, good, city, card, path, sections } = happening;
  const name = seat === undefined ? "" : nameOf(seats, seat);
  const line = (/** @type {object} */ fields = {}, key = type) =>
    say(`log_${key}`, {
      ...happening,
      name,
      good: good && say(good),
      city: city && say(city),
      ...fields,
    });
  const endingAt = (/** @type {number} */ at, fields = {}) =>
    line({ ...fields, place: placeName(at) }, cityAt(at) ? type : `${type}_near`);
  switch (type) {
    case "turn":
    case "drew":
      return "";
    case "moved":
      return endingAt(path.at(-1), { count: path.length - 1 });
    case "placed":
      return line({ place: placeName(happening.milepost) });
    case "built":
      return endingAt(sections.at(-1)[1]);
    case "upgraded":
      return line({ train: say(happening.train) });
    case "colour":
      return line({ colour: say(happening.colour) });
    case "rent":
      return line({ rival: nameOf(seats, to) }, happening.owed ? "rent_owed" : "rent");
    case "repaid":
      return to === null ? line({}, "repaid_bank") : line({ rival: nameOf(seats, to) });
    case "event":
      return eventText(card, name);
    case "event_ended":
      return line({ event: say(board.events[card].kind) });
    case "erased":
      return line({ count: happening.edges.length });
    case "time_called":
      return line({}, happening.idle ? "idle" : type);
    default:
      return line();
  }
}

/**
 * In the order that they happened, with a heading where a round begins.
 * @param {any[]} happenings
 * @param {View} view
 * @param {TableSeat[]} seats
 */
export function logLines(happenings, view, seats) {
  let round = 0;
  return happenings.flatMap((happening) => {
    const text = describe(happening, seats);
    const began = round > 0 && happening.round > round;
    round = happening.round ?? round;
    const colour = view.players[happening.seat]?.colour ?? "";
    const weight = ["delivered", "event", "goal_met"].includes(happening.type) ? " notable" : "";
    return [
      ...(began ? [html("li", { class: "round" }, say("round", { round }))] : []),
      ...(text ? [html("li", { class: colour + weight }, text)] : []),
    ];
  });
}

/** The recent past. Frames add to it, and after a gap it is fetched again. */
export class Log {
  /** @type {any[]} */
  happenings = [];
  #upTo = -1;
  #wanted = 0;
  #fetching = false;

  /**
   * @param {string} url
   * @param {() => void} fetched
   */
  constructor(url, fetched) {
    this.url = url;
    this.fetched = fetched;
  }

  /** @param {Frame} frame */
  see({ since, actions, happenings }) {
    // A restored backup can take a match back.
    if (actions < this.#upTo) this.#upTo = -1;
    this.#wanted = actions;
    if (since === this.#upTo && actions > since) {
      this.happenings = [...this.happenings, ...happenings].slice(-HAPPENINGS_KEPT);
      this.#upTo = actions;
    } else this.#catchUp();
  }

  async #catchUp() {
    if (this.#fetching) return;
    this.#fetching = true;
    while (this.#upTo < this.#wanted) {
      const log = await fetchData(`${this.url}?until=${this.#wanted}`);
      [this.happenings, this.#upTo] = [log.happenings, log.actions];
      this.fetched();
    }
    this.#fetching = false;
  }
}
