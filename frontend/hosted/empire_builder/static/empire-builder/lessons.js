/** The guided first game: which lesson fits the table as it stands. */

import { one } from "../roundhouse/js/dom.js";
import { openCoach } from "../roundhouse/js/online/coach.js";
import { say } from "../roundhouse/js/online/words.js";
import { keep, kept } from "../roundhouse/js/storage.js";
import { cityAt } from "./board.js";
import { needsTrack, nextStep } from "./steps.js";
import { hasTheTurn, ownPlayer } from "./view.js";

/** @import {Lesson} from "../roundhouse/js/online/coach.js" */
/** @import {Log} from "./log.js" */
/** @import {Plan} from "./plan.js" */

const STEPS = ["card", "build", "place", "load", "run", "deliver", "rent", "upgrade", "win"];
const BRASS = "#next-step";

/**
 * Returns a function to call after each drawing of the table.
 * @param {Plan} plan
 * @param {Log} log
 */
export function openLessons(plan, log) {
  if (!document.getElementById("coach")) return () => {};
  // The log reaches back only so far.
  const paidKey = `roundhouse:paid:${one("#page").dataset.match}`;
  /** @type {Lesson | null} */
  let lesson = null;
  const coach = openCoach(STEPS.length, (read) => {
    const own = log.happenings.filter(({ seat }) => seat === plan.frame.you);
    if (own.some(({ type }) => type === "delivered")) keep(paidKey, true);
    const before = lesson;
    if (plan.frame.status === "finished") lesson = toRead(read, plan, ["over"]);
    else if (kept(paidKey)) lesson = afterDelivery(read, plan);
    // While the way is being found, the last lesson stays.
    else if (!plan.waiting || !lesson) lesson = welcome(read, plan) ?? towardDelivery(read, plan);
    if (lesson?.text !== before?.text) requestAnimationFrame(showControl);
    return lesson;
  });
  return coach;
}

/** On a phone, what scrolls passes beneath the map and the coach. */
function showControl() {
  const control = document.querySelector("#player-panel-scroll [data-coached]");
  one("#railway").style.setProperty("--coach-height", `${one("#coach").offsetHeight}px`);
  (control?.closest("#cards") ?? control)?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {Plan} plan
 * @param {string} name
 * @param {string | null} step
 * @param {string} [points]
 * @param {Record<string, unknown>} [more]
 * @returns {Lesson}
 */
function lessonOf({ frame: { view }, job, source }, name, step, points, more) {
  const me = ownPlayer(view);
  const fields = {
    ...view.options,
    ...me,
    goal_cash: view.goal_cash,
    good: job && say(job.good),
    city: job && say(job.city),
    source: source && say(source),
    ...more,
  };
  return {
    title: say(`lesson_${name}_title`),
    text: say(`lesson_${name}`, fields),
    step: STEPS.indexOf(step ?? "") + 1,
    points,
  };
}

/** @type {Record<string, [step: string | null, points?: string]>} */
const READINGS = {
  welcome: [null],
  paid: ["deliver", "#own-cash"],
  rent: ["rent"],
  upgrade: ["upgrade", "#more details:first-child summary"],
  win: ["win", "#own-cash"],
  go_on: [null, "#hint, #destination"],
  over: [null, "#review-link"],
};

/**
 * The first of these that is still unread.
 * @param {Set<string>} read
 * @param {Plan} plan
 * @param {string[]} names
 */
function toRead(read, plan, names) {
  const name = names.find((each) => !read.has(each));
  if (!name) return null;
  const [step, points] = READINGS[name];
  return { ...lessonOf(plan, name, step, points), read: name };
}

/**
 * Whoever has begun without it does not need it.
 * @param {Set<string>} read
 * @param {Plan} plan
 */
function welcome(read, plan) {
  const begun = plan.frame.actions > 0 || plan.job || plan.pen || plan.hint;
  return begun ? null : toRead(read, plan, ["welcome"]);
}

/**
 * @param {Set<string>} read
 * @param {Plan} plan
 */
function afterDelivery(read, plan) {
  const upgrade = ownPlayer(plan.frame.view).train === "freight" ? ["upgrade"] : [];
  return toRead(read, plan, ["paid", "rent", ...upgrade, "win", "go_on"]);
}

/**
 * It explains whatever the brass button offers, so it follows any demand that the learner chose.
 * @param {Set<string>} read
 * @param {Plan} plan
 */
function towardDelivery(read, plan) {
  const { frame, job, route } = plan;
  const me = ownPlayer(frame.view);
  const next = nextStep(plan)?.actions[0]?.type;
  if (frame.seats[frame.view.seat ?? 0].stand_in || frame.status !== "playing") return null;
  if (!hasTheTurn(frame)) return lessonOf(plan, "wait", null);
  if (plan.pen) return lessonOf(plan, "by_hand", "build", "[data-do=pen]");
  if (next === "deliver") return lessonOf(plan, "deliver", "deliver", BRASS);
  if (plan.hint?.action) return lessonOf(plan, "hinted", null, BRASS);
  if (!job || plan.place !== null) return chooseDemand(plan);
  if (route?.build && needsTrack(route) && route.build.cost > me.cash) {
    return lessonOf(plan, "too_dear", "card", "#hint", { cost: route.build.cost });
  }
  const warning = read.has("long_way") ? null : longWay(plan);
  if (warning) return warning;
  if (next === "load") {
    return lessonOf(plan, "load", "load", BRASS, { source: say(cityAt(me.at)?.name ?? "") });
  }
  if (route && !route.build && !route.run) return lessonOf(plan, "no_way", "card", "#hint");
  if (next === "build" || next === "place") return lessonOf(plan, next, next, BRASS);
  if (next === "move") return lessonOf(plan, route?.run?.rent ? "rent" : "run", "run", BRASS);
  if (!next && me.loads.length === me.capacity) return lessonOf(plan, "full", "load", ".wagon");
  if (frame.view.phase !== "opening") return lessonOf(plan, "end", "run", BRASS);
  // The same words twice running would look as if the first tap had failed.
  const again = frame.view.round > 1 && !frame.view.turn.spent;
  return lessonOf(plan, again ? "opening_again" : "opening", "build", BRASS);
}

/** @param {Plan} plan */
function chooseDemand(plan) {
  const first = firstDemand(plan);
  if (!first) return lessonOf(plan, "any_card", "card", ".demand-card");
  return lessonOf(plan, "first_card", "card", first.points, first.fields);
}

/**
 * The best-paid demand tempts a newcomer, and would take most of their cash and many turns.
 * @param {Plan} plan
 */
function longWay(plan) {
  const first = firstDemand(plan);
  const cost = plan.route?.build?.cost ?? 0;
  if (!first || cost <= plan.frame.view.turn.budget_left || first.chosen) return null;
  const lesson = lessonOf(plan, "long_way", "card", first.points, { ...first.fields, cost });
  return { ...lesson, read: "long_way" };
}

/**
 * The demand that the deal was chosen for, unless the learner has set off another way.
 * @param {Plan} plan
 */
function firstDemand({ frame, job }) {
  const { demands, track, loads } = ownPlayer(frame.view);
  const first = JSON.parse(one("#first-demand").textContent ?? "");
  const index = demands.findIndex(({ card, good }) => card === first.card && good === first.good);
  if (index < 0 || track.length || loads.length) return null;
  const { card, good, city, payout } = demands[index];
  const row = index - demands.findIndex((demand) => demand.card === card) + 1;
  return {
    points: `.demand-card[data-key="${card}"] .demand:nth-child(${row})`,
    fields: { good: say(good), city: say(city), payout },
    chosen: job?.card === card && job?.good === good,
  };
}
