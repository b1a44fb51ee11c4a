/** The review of a finished game: its charts, and one player's costliest turns on the map. */

import { on, one } from "../roundhouse/js/dom.js";
import { html, patch } from "../roundhouse/js/online/markup.js";
import { nameOf, say } from "../roundhouse/js/online/words.js";
import { cityAt, fetchData, loadBoard, pointOf, sectionsOf } from "./board.js";
import { chartByRound } from "./history.js";
import { describePost } from "./ledger.js";
import { RailMap } from "./map.js";
import { control, demandText, nameList, placeName } from "./parts.js";
import { ownPlayer } from "./view.js";

/** @import {TableSeat} from "../roundhouse/js/online/table-socket.js" */
/** @import {Section} from "./board.js" */
/** @import {Tour} from "./plan.js" */
/** @import {View} from "./view.js" */

/**
 * @typedef {{round: number, estimated_loss: number, view: View, played: any[], better: any[],
 *   onward: Tour | null}} Regret
 * @typedef {Record<"cash" | "track" | "major_cities", number[]>} Figures
 * @typedef {{seat: number, goal_cash: number, goal_cities: number, colours: string[],
 *   rounds: Figures[], turns_played: number, turns_weighed: number, costliest: Regret[]}} Review
 */

const root = one("#railway");
/** @type {TableSeat[]} */
const seats = JSON.parse(one("#review-seats").textContent ?? "");

/**
 * "" if it is not worth a line.
 * @param {any} happening
 */
function inWords(happening) {
  const { type, good, city, train, path, sections, milepost } = happening;
  const at = milepost ?? path?.at(-1) ?? sections?.at(-1)[1];
  if (type === "repaid") return "";
  const near = at !== undefined && !cityAt(at) ? "_near" : "";
  return say(type === "loaded" ? "stop_load" : `did_${type}${near}`, {
    ...happening,
    good: good && say(good),
    city: city && say(city),
    train: train && say(train),
    count: path && path.length - 1,
    place: at !== undefined && placeName(at),
  });
}

/**
 * @param {string} selector
 * @param {string[]} lines
 */
function list(selector, lines) {
  patch(one(selector), ...lines.filter(Boolean).map((line) => html("li", {}, line)));
}

/**
 * Both the run and the new track.
 * @param {any[]} happenings
 * @returns {Section[]}
 */
function lineOf(happenings) {
  return happenings.flatMap(({ path, sections }) => (path ? sectionsOf(path) : (sections ?? [])));
}

/**
 * @param {Regret} regret
 * @param {RailMap} map
 */
function showRegret({ round, estimated_loss, view, played, better, onward }, map) {
  const { cash, loads, demands, at } = ownPlayer(view);
  const turn = (/** @type {any[]} */ done) =>
    done.length ? done.map(inWords) : [say("did_nothing")];
  const stops = onward?.stops ?? [];
  one("#regret-title").textContent = say("regret_title", { round, loss: estimated_loss });
  list("#played", turn(played));
  list("#better", turn(better));
  list(
    "#then",
    stops.map((stop) => say(`stop_${stop.do}`, { city: say(stop.city), good: say(stop.good) })),
  );
  one("#onward").hidden = !stops.length;
  const held = say("regret_held", { cash, loads: nameList(loads) || say("no_loads") });
  list("#held", [held, ...demands.map(demandText)]);
  const lines = {
    onward: onward?.sections ?? [],
    better: lineOf(better),
    "played-ground": lineOf(played),
    played: lineOf(played),
  };
  const cities = stops.map(({ city }) => city);
  map.show(view, view.seat);
  map.compare(lines, cities);
  const places = [...lines.better.flat(), ...lines.played.flat(), ...cities.slice(0, 1), at];
  const known = places.filter((place) => place !== null);
  if (known.length) map.camera.frame(known.map(pointOf));
}

/** @param {Regret[]} regrets */
function offerRegrets(regrets) {
  let shown = regrets[0];
  one("#comparison").hidden = false;
  const map = new RailMap({ choose() {}, describe: (at) => describePost(shown.view, seats, at) });
  const show = () => {
    const buttons = regrets.map((regret, index) => {
      const label = say("regret", { round: regret.round, loss: regret.estimated_loss });
      return control("regret", index, { "aria-pressed": `${regret === shown}` }, label);
    });
    patch(one("#regrets"), ...buttons);
    showRegret(shown, map);
  };
  on("click", "[data-do=regret]", ({ dataset }) => {
    shown = regrets[Number(dataset.value)];
    show();
  });
  show();
}

/** @param {Review} review */
function verdict({ seat, costliest, turns_played, turns_weighed }) {
  const name = nameOf(seats, seat);
  return [
    !costliest.length && say(turns_played ? "no_regrets" : "no_turns", { name }),
    turns_weighed < turns_played && say("first_turns_only", { count: turns_weighed }),
  ];
}

/** @param {Review} review */
function charts({ rounds, colours, goal_cash, goal_cities }) {
  /**
   * @param {string} title
   * @param {keyof Figures} figure
   * @param {number} [goal]
   */
  const chart = (title, figure, goal) => {
    const values = rounds.map((round) => round[figure]);
    const parts = chartByRound(say(title), values, { colours, seats, goal });
    return html("section", { class: "card" }, ...parts);
  };
  return [
    chart("cash_by_round", "cash", goal_cash),
    chart("track_by_round", "track"),
    chart("cities_by_round", "major_cities", goal_cities),
  ];
}

/** @type {[Review | undefined, unknown]} */
const [review] = await Promise.all([
  fetchData(root.dataset.review ?? "", (refusal) => one("#verdict").replaceChildren(refusal)),
  loadBoard(root.dataset.map ?? ""),
]);
if (review) {
  one("#verdict").textContent = verdict(review).filter(Boolean).join(" ");
  patch(one("#charts"), ...charts(review));
  if (review.costliest.length) offerRegrets(review.costliest);
}
if (document.getElementById("room"))
  (await import("../roundhouse/js/online/next-table.js")).followEvent();
