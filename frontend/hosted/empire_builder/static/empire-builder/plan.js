/** What a player means to do, which is kept across turns and reloads, and the way to do it. */

import { keep, kept } from "../roundhouse/js/storage.js";
import {
  board,
  cityAt,
  distance,
  least,
  pointOf,
  postsOn,
  sectionsOf,
  sourcesOf,
  straightLine,
} from "./board.js";
import { isAwaited, ownerOf, ownPlayer } from "./view.js";

/** @import {Reply} from "../roundhouse/js/online/turn-socket.js" */
/** @import {Place, Section} from "./board.js" */
/** @import {Sketch} from "./map.js" */
/** @import {Action, Demand, Frame, View} from "./view.js" */

/**
 * @typedef {{sections: Section[], cost: number, this_turn: Section[], cost_now: number}} Quote
 * @typedef {{move: number, amount: number, owed: boolean}} Rent
 * @typedef {{turns: number[][], rent: number, rents: Rent[], arrives: boolean}} Run
 * @typedef {{cost: number, owed: number}} Price What a step costs, and the part left as a debt.
 * @typedef {{run: Run | null, build: Quote | null, joined: boolean}} Route
 * @typedef {{do: "load" | "deliver", city: string, good: string, card: number}} Stop
 * @typedef {{stops: Stop[], sections: Section[]}} Tour
 * @typedef {Price & {action: Action | null, tour: Tour | null}} Hint
 */

/** In place of a destination: the major cities that the goal still needs. */
export const GOAL = "*";

export class Plan {
  /** @type {Demand | null} The demand being served. */
  job = null;
  /** @type {string | null} Where its load is to come from. */
  source = null;
  /** @type {Place | null} A destination, which comes before the job's. */
  place = null;
  /** @type {number | null} The very milepost that was tapped, in a major city. */
  tapped = null;
  way = "fastest";
  /** @type {string | null} A good whose sources are lit. */
  good = null;
  /** @type {number[] | null} The mileposts drawn by hand, while drawing. */
  pen = null;
  /** @type {Hint | null} */
  hint = null;
  /** @type {number[]} The cards to put back after the deal. */
  spare = [];
  deferRent = false;
  /** Whether a new hand was asked for, which cannot be undone and so is confirmed. */
  discarding = false;
  #asking = false;
  /** @type {{query: string, moment: string, reply: Reply} | null} */
  #answered = null;

  /**
   * @param {string} storageKey
   * @param {Frame} frame
   * @param {(query: object) => Promise<Reply>} ask
   * @param {() => void} answered
   */
  constructor(storageKey, frame, ask, answered) {
    Object.assign(this, kept(storageKey));
    this.storageKey = storageKey;
    this.frame = frame;
    this.ask = ask;
    this.answered = answered;
  }

  /** @param {Frame} frame */
  see(frame) {
    if (frame.actions !== this.frame.actions) [this.hint, this.discarding] = [null, false];
    const [me, before] = [ownPlayer(frame.view), ownPlayer(this.frame.view)];
    this.frame = frame;
    if (this.job && !me.hand.includes(this.job.card)) this.job = this.source = null;
    const arrived = [me.at, cityAt(me.at)?.name].includes(this.place ?? undefined);
    if (arrived && me.at !== before.at) this.place = null;
  }

  /**
   * @param {Demand} demand
   * @param {string} [source]
   */
  serve(demand, source) {
    this.clear();
    this.job = demand;
    this.source = source ?? handiestSource(this.frame.view, demand);
  }

  /** @param {Place} place */
  headFor(place) {
    const isSource =
      this.job && cityAt(place === GOAL ? null : place)?.goods.includes(this.job.good);
    this.pen = this.hint = this.tapped = this.place = null;
    if (isSource && typeof place === "string" && !this.loaded) this.source = place;
    else this.place = place;
  }

  clear() {
    this.job = this.source = this.place = this.tapped = this.good = this.pen = this.hint = null;
  }

  /** @param {number} at */
  drawTo(at) {
    /** @type {number[]} */
    const pen = this.pen ?? [];
    if (pen.includes(at)) this.pen = pen.slice(0, pen.indexOf(at) + 1);
    else this.pen = pen.length ? [...pen, ...straightLine(pen[pen.length - 1], at)] : [at];
  }

  get loaded() {
    return this.job !== null && ownPlayer(this.frame.view).loads.includes(this.job.good);
  }

  /** @returns {Place | null} */
  get target() {
    return this.place ?? (this.loaded ? this.job?.city : this.source) ?? null;
  }

  /**
   * A line drawn along track from the train is a move, and any other is a build.
   * @returns {Action | null}
   */
  get drawn() {
    const { view } = this.frame;
    const [pen, me] = [this.pen ?? [], ownPlayer(view)];
    const owner = (/** @type {Section} */ [a, b]) => {
      const inside = cityAt(a) && cityAt(a) === cityAt(b);
      return inside ? view.seat : ownerOf(view, board.posts[a].exits.get(b));
    };
    const sections = sectionsOf(pen);
    if (!sections.length) return null;
    if (pen[0] === me.at && sections.every((section) => owner(section) !== -1)) {
      return { type: "move", path: pen.slice(1), defer_rent: this.deferRent };
    }
    const unbuilt = sections.filter((section) => owner(section) !== view.seat);
    return unbuilt.length ? { type: "build", sections: unbuilt } : null;
  }

  get #query() {
    const { target, job, way, frame } = this;
    if (frame.you === null || ["waiting", "finished"].includes(frame.status)) return null;
    if (this.pen) return this.drawn && { type: "trial", action: this.drawn };
    if (target === GOAL) return { type: "cities" };
    if (target === null) return null;
    const onward = this.place === null && !this.loaded ? job?.city : undefined;
    // biome-ignore lint/suspicious/noThenProperty: it is a field of the message, and never awaited
    return { type: "route", to: target, then: onward, way };
  }

  /** An answer lasts for one action of one's own turn, or for the whole of a rival's. */
  get #moment() {
    const { actions, view } = this.frame;
    return isAwaited(this.frame) ? `${actions}` : `${view.round}/${view.turn.seat}`;
  }

  /** The latest answer to the question in hand, even if the game has moved on a little. */
  get reply() {
    return this.#answered?.query === JSON.stringify(this.#query) ? this.#answered.reply : null;
  }

  get waiting() {
    return this.#query !== null && !(this.reply && this.#answered?.moment === this.#moment);
  }

  /** @returns {Route | null} */
  get route() {
    const answer = this.pen ? null : this.reply?.answer;
    return answer && this.target === GOAL ? { run: null, build: answer, joined: true } : answer;
  }

  /** Stores the plan, and asks the way if that is not known. One question is out at a time. */
  async update() {
    const { job, source, place, way } = this;
    const over = this.frame.status === "finished";
    keep(this.storageKey, !over && (job || place !== null) ? { job, source, place, way } : null);
    const [query, moment] = [this.#query, this.#moment];
    if (this.#asking || !query || !this.waiting) return;
    this.#asking = true;
    this.#answered = { query: JSON.stringify(query), moment, reply: await this.ask(query) };
    this.#asking = false;
    this.answered();
  }

  /** @returns {Sketch} */
  get sketch() {
    const { job, route, hint, pen, target } = this;
    const good = this.good ?? (this.loaded ? null : job?.good);
    const lit = { sources: good ? sourcesOf(good).map(({ name }) => name) : [], wanted: job?.city };
    const { at } = ownPlayer(this.frame.view);
    const from = (/** @type {number[][]} */ turns) =>
      turns.map((path, turn) => [[at ?? 0, ...turns.slice(0, turn).flat()].at(-1) ?? 0, ...path]);
    const action = pen ? this.drawn : hint?.action;
    if (pen || hint) {
      const run = action?.path ? from([action.path]) : [];
      const later = pen ? [] : hint?.tour?.sections;
      return { ...lit, target: pen?.at(-1) ?? action?.milepost, now: action?.sections, run, later };
    }
    return {
      ...lit,
      target: target === GOAL ? null : target,
      later: route?.build?.sections,
      now: route?.build?.this_turn,
      // An answer from before the train moved would start in the wrong place.
      run: route?.run && !(this.waiting && isAwaited(this.frame)) ? from(route.run.turns) : [],
    };
  }
}

/**
 * By the crow's flight. A player can choose another.
 * @param {View} view
 * @param {Demand} demand
 */
function handiestSource(view, { good, city }) {
  const { at, track } = ownPlayer(view);
  const majors = [...board.cities.values()].filter(({ size }) => size === "major");
  const network = track.length ? [...postsOn(track)] : majors.map(({ centre }) => centre);
  return least(sourcesOf(good), ({ centre }) => {
    const away = (/** @type {Place} */ place) => distance(pointOf(place), pointOf(centre));
    return away(city) + (at === null ? 0 : away(at)) + 2 * away(least(network, away));
  }).name;
}
