/** The guided first game. Each lesson follows from the table as it is, whatever was tapped. */

import { one } from "../roundhouse/js/dom.js";
import { openCoach } from "../roundhouse/js/online/coach.js";
import { nameOf, say } from "../roundhouse/js/online/words.js";
import { keep, kept } from "../roundhouse/js/storage.js";

/** @import {Lesson} from "../roundhouse/js/online/coach.js" */
/** @import {TableFrame} from "../roundhouse/js/online/table-socket.js" */
/** @import {Trader} from "./trader.js" */
/** @import {Hand, View} from "./view.js" */

/**
 * @typedef {object} Position
 * @property {TableFrame<View>} frame
 * @property {Trader} trader
 * @property {Hand} hand
 * @property {string} best The commodity to collect.
 * @property {[string, number][]} spare The others, with their counts, the fewest first.
 */

const STEP = { corner: 1, collect: 2, offer: 3, take: 4, bear: 5, bull: 6, bell: 7, score: 8 };

/**
 * Returns the function to call after each drawing.
 * @param {Trader} trader
 * @returns {(frame: TableFrame<View>) => void}
 */
export function openGuide(trader) {
  if (!document.getElementById("coach")) return () => {};
  const key = `roundhouse:coach:${one("#page").dataset.match}:done`;
  /** @type {Set<string>} The ways of trading that have been tried, which no view records. */
  const done = new Set(kept(key) ?? []);
  /** @type {TableFrame<View>} */
  let latest;
  const coach = openCoach(STEP.score, (read) => teach(latest, trader, new Set([...read, ...done])));
  return (frame) => {
    latest = frame;
    for (const { type, seats } of frame.happenings) {
      if (type !== "trade" || !seats.includes(frame.you)) continue;
      done.add(seats[0] === frame.you ? "take" : "offer");
      keep(key, [...done]);
    }
    coach();
  };
}

/**
 * @param {TableFrame<View>} frame
 * @param {Trader} trader
 * @param {Set<string>} known
 * @returns {Lesson | null}
 */
function teach(frame, trader, known) {
  const { view, status, seats, you } = frame;
  if (status === "finished") return score(frame);
  if (status !== "playing" || !view.hand || you === null || seats[you].stand_in) return null;
  const at = positionOf(frame, trader, view.hand);
  const fields = { name: say(at.best), count: countOf(view.hand, at.best) };
  if (view.phase === "sorting") {
    if (!known.has("corner")) return { ...lesson("corner", "corner"), read: "corner" };
    return lesson("collect", "collect", "#sorted", fields);
  }
  if (view.hand.corner) return lesson("bell", `bell_${view.hand.corner.kind}`, "#bell", fields);
  const topic = topicOf(at, known);
  const busy = underWay(at, topic);
  if (busy) return busy;
  if (topic === "bear") return lesson("bear", "bear", card("Bear", 1));
  if (topic === "bull" && !known.has("bull")) {
    const holder = view.hand.cards.includes("Bull") ? "bull_held" : "bull_away";
    return { ...lesson("bull", holder), read: "bull" };
  }
  return nextTrade(at, topic);
}

/**
 * @param {TableFrame<View>} frame
 * @param {Trader} trader
 * @param {Hand} hand
 * @returns {Position}
 */
function positionOf(frame, trader, hand) {
  /** @type {[string, number][]} */
  const groups = frame.view.rules.commodities.map((name) => [name, countOf(hand, name)]);
  const [[best], ...others] = groups.sort((a, b) => b[1] - a[1]);
  return { frame, trader, hand, best, spare: others.filter(([, count]) => count).reverse() };
}

/**
 * The first thing still to learn. "bell" is the trading that leads up to it.
 * @param {Position} at
 * @param {Set<string>} known
 * @returns {keyof STEP}
 */
function topicOf(at, known) {
  if (!known.has("offer") && at.spare.length) return "offer";
  if (!known.has("take") && takeable(at)) return "take";
  if (at.hand.cards.includes("Bear")) return "bear";
  return known.has("bull") ? "bell" : "bull";
}

/**
 * What to say in the middle of a trade, whether or not it is the one that was suggested.
 * @param {Position} at
 * @param {keyof STEP} topic
 */
function underWay({ frame, trader, best, spare }, topic) {
  const { aim, offer, extras } = trader;
  const title = say(`guide_${titleOf(topic)}`);
  if (aim) {
    const fields = { rival: nameOf(frame.seats, aim.seat), count: aim.count };
    const [name] = spare.find(([, count]) => count >= aim.count - extras.length) ?? [];
    if (!name) return { ...lesson(topic, "let_go", rival(aim.seat), fields), title };
    return { ...lesson(topic, "give", card(name, 1), { ...fields, name: say(name) }), title };
  }
  const precious = offer.find((each) => each === best || each === "Bull");
  if (precious) {
    return { ...lesson(topic, "precious", "#withdraw", { name: say(precious) }), title };
  }
  return offer.length ? { ...lesson(topic, "wait", "", { count: offer.length }), title } : null;
}

/**
 * @param {Position} at
 * @param {keyof STEP} topic
 */
function nextTrade(at, topic) {
  const { frame, hand, best, spare } = at;
  const [[name, held] = [best, 1]] = spare;
  const theirs = takeable(at);
  if (topic === "take" && theirs) {
    const fields = { rival: nameOf(frame.seats, theirs.seat), count: theirs.count };
    return lesson("take", "take", rival(theirs.seat), fields);
  }
  if (topic === "offer") {
    const count = Math.min(held, 2);
    return lesson("offer", "offer", card(name, count), { name: say(name), count, best: say(best) });
  }
  const fields = { name: say(best), count: countOf(hand, best), spare: say(name) };
  return { ...lesson("bell", "more", card(name, 1), fields), title: say("guide_more") };
}

/** @param {TableFrame<View>} frame */
function score({ view, you }) {
  const corner = view.last_corner;
  const points = "#orders a";
  if (!corner || corner.winner !== you) return lesson("score", "no_score", points);
  const fields = { name: say(corner.commodity), points: view.totals[corner.winner] };
  return lesson("score", corner.kind === "double" ? "score_double" : "score", points, fields);
}

/**
 * A rival's offer that the learner can meet with cards that they do not want.
 * @param {Position} at
 */
function takeable({ frame: { view }, spare }) {
  const most = Math.max(0, ...spare.map(([, count]) => count));
  return view.offers.find(({ seat, count }) => seat !== view.seat && count <= most);
}

/**
 * @param {keyof STEP} topic
 * @param {string} text
 * @param {string} points
 * @param {Record<string, unknown>} fields
 * @returns {Lesson}
 */
function lesson(topic, text, points = "", fields = {}) {
  const title = say(`guide_${topic}`);
  return { step: STEP[topic], title, text: say(`guide_${text}_text`, fields), points };
}

const titleOf = (/** @type {keyof STEP} */ topic) =>
  topic === "bell" || topic === "bull" ? "more" : topic;
const rival = (/** @type {number} */ seat) => `.rival[data-key="${seat}"]`;
const card = (/** @type {string} */ name, /** @type {number} */ position) =>
  `.playing-card[data-card="${name}"][data-position="${position}"]`;
const countOf = (/** @type {Hand} */ hand, /** @type {string} */ name) =>
  hand.cards.filter((each) => each === name).length;
