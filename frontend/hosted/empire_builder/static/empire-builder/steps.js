/** The next step of a plan, which the brass button offers. */

import { say } from "../roundhouse/js/online/words.js";
import { board, cityAt, distance, least, pointOf, postsOn } from "./board.js";
import { GOAL } from "./plan.js";
import {
  deliverable,
  HAND_SIZE,
  hasTheTurn,
  isAwaited,
  mayStartIn,
  onStrike,
  ownPlayer,
  workingCity,
} from "./view.js";

/** @import {City} from "./board.js" */
/** @import {Hint, Plan, Price, Rent, Route} from "./plan.js" */
/** @import {Action, Demand} from "./view.js" */
/** @typedef {{label: string, actions: Action[]}} Step With no actions, it cannot be taken yet. */

const END_TURN = { type: "end_turn" };

/**
 * @param {string} key
 * @param {Record<string, unknown>} fields
 * @param {Action[]} actions
 * @returns {Step}
 */
function step(key, fields, ...actions) {
  return { label: say(key, fields), actions };
}

/** @param {Demand} demand */
export function delivery({ card, good, payout }) {
  return step("do_deliver", { good: say(good), payout }, { type: "deliver", card, good });
}

/** @param {string} good */
export function loading(good) {
  return step("do_load", { good: say(good) }, { type: "load", good });
}

/**
 * Every button that moves the train is worded here, so that none leaves out the rent.
 * @param {number} count
 * @param {Price} price
 * @param {string} [city] Where the run stops.
 */
function runInWords(count, { cost, owed }, city) {
  const run = city ? say("do_run_to", { city: say(city) }) : say("do_run", { count });
  if (!cost) return run;
  const key = !owed ? "rent_paid" : owed < cost ? "rent_part_owed" : "rent_owed";
  return say(key, { run, paid: cost - owed, owed });
}

/** @param {Rent[]} rents */
function total(rents) {
  return rents.reduce((sum, { amount }) => sum + amount, 0);
}

/**
 * This turn's run. It stops short where there is something to deliver.
 * @param {Plan} plan
 */
export function running({ route, frame, deferRent }) {
  const whole = route?.run?.turns[0] ?? [];
  const pays = whole.findIndex((at) => {
    const city = cityAt(at);
    const elsewhere = city && city !== cityAt(ownPlayer(frame.view).at);
    return elsewhere && deliverable(frame.view, city).length && !onStrike(frame.view, city);
  });
  const path = pays < 0 ? whole : whole.slice(0, pays + 1);
  if (!path.length) return null;
  const stops = pays >= 0 || (route?.run?.arrives === true && route.run.turns.length === 1);
  const city = stops ? cityAt(path[path.length - 1])?.name : undefined;
  const rents = route?.run?.rents.filter((rent) => rent.move <= path.length) ?? [];
  const price = { cost: total(rents), owed: total(rents.filter(({ owed }) => owed || deferRent)) };
  const move = { type: "move", path, defer_rent: deferRent };
  return { label: runInWords(path.length, price, city), actions: [move], stops };
}

/**
 * Where a rival's track serves, new track is the player's own choice.
 * @param {Route} route
 */
export function needsTrack({ joined, run }) {
  return joined || !run?.arrives;
}

/** @param {Plan} plan */
export function building({ route }) {
  const { this_turn: sections = [], cost_now: cost } = route?.build ?? {};
  return sections.length ? step("do_build", { cost }, { type: "build", sections }) : null;
}

/**
 * @param {Plan} plan
 * @returns {Step | null}
 */
export function nextStep(plan) {
  const { frame, hint, pen } = plan;
  const me = ownPlayer(frame.view);
  if (!isAwaited(frame)) return null;
  if (hint?.action) return { label: inWords(hint.action, hint, plan), actions: [hint.action] };
  if (frame.view.phase === "choosing") {
    const cards = me.hand.filter((card) => !plan.spare.includes(card));
    const count = cards.length - HAND_SIZE;
    return count ? step("do_keep_wait", { count }) : step("do_keep", {}, { type: "keep", cards });
  }
  if (!hasTheTurn(frame)) return step("do_lose_wait", {});
  if (pen) return drawing(plan);
  if (frame.view.phase === "playing" && me.at === null) return placing(plan);
  return working(plan) ?? (plan.waiting ? step("finding_way", {}) : travelling(plan));
}

/** @param {Plan} plan */
function drawing({ drawn, reply, waiting }) {
  if (!drawn || waiting || !reply?.answer) return step("do_draw_wait", {});
  if (drawn.type === "build") return step("do_build", reply.answer, drawn);
  return { label: runInWords(drawn.path.length, reply.answer), actions: [drawn] };
}

/** @param {Plan} plan */
function working({ frame, job, loaded, target }) {
  const [city, { view }] = [workingCity(frame), frame];
  if (!city || onStrike(view, city)) return null;
  const demands = deliverable(view, city);
  if (demands.length) return delivery(demands.find(({ card }) => card === job?.card) ?? demands[0]);
  if (!job || loaded || !city.goods.includes(job.good) || !view.chips[job.good]) return null;
  const { loads, capacity } = ownPlayer(view);
  if (loads.length < capacity) return loading(job.good);
  return target === city.name ? step("do_drop_wait", {}) : null;
}

/** @param {Plan} plan */
function travelling(plan) {
  const { route } = plan;
  const run = running(plan);
  const build = route && needsTrack(route) ? building(plan) : null;
  if (plan.target === null && !plan.frame.view.turn.spent) return step("do_choose_wait", {});
  if (!run) return build ?? step("do_end", {}, END_TURN);
  if (run.stops) return run;
  const fields = { run: run.label, cost: route?.build?.cost_now };
  const actions = [...run.actions, ...(build?.actions ?? []), END_TURN];
  return step(build ? "do_run_build_end" : "do_run_end", fields, ...actions);
}

/**
 * In the city that the plan needs, or as near to it as one's own track allows.
 * @param {Plan} plan
 */
function placing({ frame: { view }, target, tapped, job }) {
  if (target === null || target === GOAL) return step("do_place_wait", {});
  const own = postsOn(ownPlayer(view).track);
  const served = [...board.cities.values()].filter((c) => c.mileposts.some((at) => own.has(at)));
  const allowed = served.length
    ? served
    : [...board.cities.values()].filter((c) => c.size === "major");
  const wanted = cityAt(target);
  const city =
    wanted && mayStartIn(view, wanted)
      ? wanted
      : least(allowed, ({ centre }) => distance(pointOf(centre), pointOf(target)));
  const onward = city === wanted ? job?.city : target;
  const milepost = tapped !== null && cityAt(tapped) === city ? tapped : gateOf(city, own, onward);
  return step("do_place", { city: say(city.name) }, { type: "place", milepost });
}

/**
 * A start on the rim of a major city saves a move.
 * @param {City} city
 * @param {Set<number>} own
 * @param {number | string} [onward]
 */
function gateOf({ mileposts, centre }, own, onward = centre) {
  const gates = mileposts.filter((at) => own.has(at));
  return least(gates, (at) => distance(pointOf(at), pointOf(onward))) ?? centre;
}

/**
 * @param {Action} action
 * @param {Hint} hint
 * @param {Plan} plan
 */
function inWords(action, hint, { frame }) {
  const { type, good, train, path, milepost, card } = action;
  if (type === "move") return runInWords(path.length, hint);
  const city = cityAt(milepost ?? null);
  const demands = ownPlayer(frame.view).demands;
  return say(type === "end_turn" ? "do_end" : `do_${type}`, {
    ...action,
    good: good && say(good),
    train: train && say(train),
    city: city && say(city.name),
    payout: demands.find((each) => each.card === card && each.good === good)?.payout,
    cost: type === "upgrade" ? board.prices.upgrade : hint.cost,
  });
}
