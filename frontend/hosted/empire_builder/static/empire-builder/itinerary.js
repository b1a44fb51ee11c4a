/** The plan in words: where to, how long, at what cost, and the other ways to get there. */

import { html, patch } from "../roundhouse/js/online/markup.js";
import { say } from "../roundhouse/js/online/words.js";
import { board, cityAt, sourcesOf } from "./board.js";
import { control, demandText, nameList, placeName, stepButton } from "./parts.js";
import { GOAL } from "./plan.js";
import { building, needsTrack, nextStep, running } from "./steps.js";
import { hasTheTurn, onStrike, ownPlayer } from "./view.js";

/** @import {Child} from "../roundhouse/js/online/markup.js" */
/** @import {Hint, Plan, Route} from "./plan.js" */

const WAYS = ["fastest", "thrifty", "own"];

/** @param {HTMLElement} select */
export function listCities(select) {
  const option = (/** @type {string} */ value, /** @type {string} */ text) =>
    html("option", { value }, text);
  const cities = [...board.cities.values()].map(({ name, goods }) =>
    option(name, goods.length ? `${say(name)} (${nameList(goods)})` : say(name)),
  );
  patch(select, option("", say("choose_city")), option(GOAL, say("goal_cities")), ...cities);
}

/**
 * @param {Plan} plan
 * @returns {Child[]}
 */
export function itinerary(plan) {
  const { pen, hint, job, target, good, reply, route } = plan;
  if (pen)
    return panel(say("drawing"), line(penText(plan), Boolean(reply?.detail)), penTools(plan));
  if (hint) return panel(say("hint"), ...hinted(hint));
  if (target === null) {
    return good ? panel(say(good), sourceButtons(plan, good)) : [];
  }
  const serving = job && plan.place === null;
  const title = serving
    ? demandText(job)
    : target === GOAL
      ? say("goal_cities")
      : placeName(target);
  return panel(
    title,
    ...obstacles(plan),
    reply?.detail && line(reply.detail, true),
    ...(route ? figures(plan, route) : []),
    serving && !plan.loaded && sourceButtons(plan, job.good),
  );
}

/**
 * The gist, for the corner of the map: on a phone the rest may be out of sight.
 * @param {Plan} plan
 */
export function gist(plan) {
  const { pen, hint, route, reply, frame } = plan;
  if (pen) return { text: penText(plan), problem: Boolean(reply?.detail) };
  if (hint || !route) return { text: "", problem: false };
  const { run, build } = route;
  const cost = needsTrack(route) ? (build?.cost ?? 0) : 0;
  const tooDear = cost > ownPlayer(frame.view).cash;
  const parts = [
    cost && say(tooDear ? "gist_too_dear" : "gist_track", { cost }),
    run?.arrives && run.turns.flat().length && say("gist_turns", { turns: run.turns.length }),
    run?.rent && say("gist_rent", run),
    !build && !run && say("no_build"),
    isStuck(plan) && say("no_run"),
  ];
  const problem = tooDear || !(build || run) || isStuck(plan);
  return { text: parts.filter(Boolean).join(" · "), problem };
}

/**
 * @param {string} title
 * @param {Child[]} content
 */
function panel(title, ...content) {
  const clear = control("clear", null, { class: "button quiet" }, say("clear"));
  return [html("div", { class: "heading tight" }, html("h2", {}, title), clear), ...content];
}

/** @param {string} text */
function line(text, problem = false) {
  return html("p", { class: problem && "problem", role: problem && "alert" }, text);
}

/** @param {Plan} plan */
function penText({ drawn, reply, pen }) {
  if (!drawn) return say(pen?.length ? "pen_next" : "pen_start");
  if (!reply) return say("finding_way");
  const fields = { cost: reply.answer?.cost, count: (drawn.path ?? drawn.sections).length };
  return reply.detail ?? say(drawn.path ? "pen_run" : "pen_build", fields);
}

/** @param {Plan} plan */
function penTools(plan) {
  const { pen, frame, drawn } = plan;
  const { at } = ownPlayer(frame.view);
  const tool = pen?.length
    ? control("rub", null, {}, say("rub_out"))
    : at !== null && control("trace", at, {}, say("from_train"));
  return tool && html("div", { class: "row" }, tool, drawn?.path && rentLater(plan));
}

/** @param {Plan} plan */
function rentLater({ frame, deferRent }) {
  const state = { "aria-pressed": `${deferRent}` };
  return frame.view.options.late_rent && control("defer", null, state, say("defer_rent"));
}

/** @param {Hint} hint */
function hinted({ tour, action }) {
  const stops = tour?.stops.map((stop) =>
    html("li", {}, say(`stop_${stop.do}`, { city: say(stop.city), good: say(stop.good) })),
  );
  return [
    stops ? html("ol", { class: "rules" }, ...stops) : line(say("hint_nothing")),
    action && html("p", { class: "help" }, say("hint_button")),
  ];
}

/**
 * @param {Plan} plan
 * @param {string} good
 */
function sourceButtons({ target }, good) {
  const buttons = sourcesOf(good).map(({ name }) =>
    control("head", name, { "aria-pressed": `${name === target}` }, say(name)),
  );
  const label = html("span", { class: "meta" }, say("load_at"));
  return html("div", { class: "row choices-row" }, label, ...buttons);
}

/** @param {Plan} plan */
function obstacles({ frame: { view }, job, loaded, target }) {
  const city = target === GOAL ? null : cityAt(target);
  return [
    job && !loaded && !view.chips[job.good] && line(say("no_chips", { good: say(job.good) }), true),
    city && onStrike(view, city) && line(say("strike_at", { city: say(city.name) }), true),
  ];
}

/**
 * @param {Plan} plan
 * @param {Route} route
 */
function figures(plan, { run, build, joined }) {
  const { view } = plan.frame;
  const me = ownPlayer(view);
  const offered = nextStep(plan)?.label;
  // What the brass button does not offer on its own.
  const apart = (/** @type {ReturnType<typeof building>} */ step) =>
    step && hasTheTurn(plan.frame) && !plan.waiting && step.label !== offered && stepButton(step);
  const row = (/** @type {string} */ text, /** @type {Child} */ button) =>
    html("div", { class: "heading tight figures" }, line(text), button);
  const steps = run?.turns.flat().length ?? 0;
  const turns = run?.turns.length ?? 0;
  const runKey = !run?.arrives ? "run_to_railhead" : turns > 1 ? "run_turns" : "run_now";
  const rent = run?.rent ? say("with_rent", { rent: run.rent }) : say("no_rent");
  const needed = build && build.cost > 0 && needsTrack({ run, build, joined });
  const stalled = needed && hasTheTurn(plan.frame) && !build.this_turn.length && !view.turn.spent;
  return [
    steps > 0 && row(say(runKey, { count: steps, turns, rent }), apart(running(plan))),
    !build && (!run || plan.way === "own") && line(say("no_build"), !run),
    build &&
      build.cost > 0 &&
      row(say(needed ? "track_costs" : "own_track_costs", build), apart(building(plan))),
    build?.cost === 0 &&
      !steps &&
      !isStuck(plan) &&
      line(say(plan.target === GOAL ? "cities_joined" : "track_complete")),
    isStuck(plan) && line(say("no_run"), true),
    needed && build.cost > me.cash && line(say("beyond_cash", { cash: me.cash }), true),
    stalled && view.effects.length > 0 && me.at !== null && line(say("build_held_up")),
    (Boolean(run?.rent) || plan.way !== WAYS[0]) && ways(plan),
    Boolean(run?.rent) && rentLater(plan),
  ];
}

/**
 * The track is there, but the train cannot use it.
 * @param {Plan} plan
 */
function isStuck({ route, target, frame }) {
  const placed = ownPlayer(frame.view).at !== null;
  return placed && target !== GOAL && !route?.run && route?.build?.cost === 0;
}

/** @param {Plan} plan */
function ways(plan) {
  const buttons = WAYS.map((way) =>
    control("way", way, { "aria-pressed": `${way === plan.way}` }, say(`way_${way}`)),
  );
  return html("div", { class: "row choices-row" }, ...buttons);
}
