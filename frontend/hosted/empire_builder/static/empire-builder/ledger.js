/** What everyone at the table can see: whose turn it is, the players, the events and the bank. */

import { listOf } from "../roundhouse/js/dom.js";
import { html } from "../roundhouse/js/online/markup.js";
import { nameOf, say } from "../roundhouse/js/online/words.js";
import { board, cityAt } from "./board.js";
import { control, demandText, eventText, nameList, placeName, swatch } from "./parts.js";
import { ownerOf, ownPlayer } from "./view.js";

/** @import {TableSeat} from "../roundhouse/js/online/table-socket.js" */
/** @import {Player, View} from "./view.js" */

/**
 * @param {View} view
 * @param {string} headline
 */
export function status(view, headline) {
  const { turn, round, phase, options, goal_cash } = view;
  const me = ownPlayer(view);
  const figure = (/** @type {string} */ key, /** @type {number} */ value, of = "") =>
    html(
      "div",
      { id: `own-${key}` },
      html("dt", {}, say(key)),
      html("dd", {}, `${value}`, of && html("small", {}, `/${of}`)),
    );
  const inTurn = ["opening", "playing"].includes(phase);
  // Beside one's own cash, a rival's moves and budget would be read as one's own.
  const ownTurn = inTurn && me === view.players[turn.seat];
  const when = round
    ? say(phase === "opening" ? "opening_round" : "round", { round })
    : say("the_deal");
  return [
    html(
      "p",
      { class: "headline" },
      inTurn && swatch(view.players[turn.seat].colour, turn.seat),
      html("span", {}, html("strong", {}, headline), html("small", {}, when)),
    ),
    html(
      "dl",
      {},
      ownTurn && figure("moves", turn.moves_left),
      ownTurn && figure("budget", turn.budget_left),
      figure("cash", me.cash, `${goal_cash}`),
      figure("cities", me.major_cities.length, `${options.goal_cities}`),
    ),
  ];
}

/**
 * @param {View} view
 * @param {TableSeat[]} seats
 * @param {number | null} opened The seat whose cards are on show.
 * @param {(number | null)[]} banks
 */
export function players(view, seats, opened, banks = []) {
  return view.players.map((player, seat) => {
    const bank = seats[seat].stand_in ? null : banks[seat];
    const facts = [
      say("cities_of", { count: player.major_cities.length, goal: view.options.goal_cities }),
      nameList(player.loads),
      player.cash > player.worth && say("owes", { debt: player.cash - player.worth }),
      player.loses_turn && say("loses_turn"),
      presence(seats[seat]),
    ];
    const state = {
      class: `player${view.due.includes(seat) ? " due" : ""}`,
      "aria-expanded": `${seat === opened}`,
    };
    const name =
      seat === view.seat ? say("you_named", { name: nameOf(seats, seat) }) : nameOf(seats, seat);
    const summary = control(
      "open",
      seat,
      state,
      swatch(player.colour, seat),
      html("strong", {}, name),
      html("b", {}, `${player.cash}`),
      html("small", {}, facts.filter(Boolean).join(" · ")),
      bank != null &&
        html("span", { class: `bank${bank < 60_000 ? " low" : ""}` }, clockText(bank)),
    );
    return html("div", {}, summary, seat === opened && holdings(player));
  });
}

/** @param {TableSeat} seat */
function presence({ bot, stand_in_reason, connected }) {
  if (stand_in_reason) return say(stand_in_reason === "resigned" ? "resigned" : "bot_playing");
  return !bot && !connected && say("away");
}

/** @param {number} ms */
function clockText(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

/** @param {Player} player */
function holdings({ train, speed, capacity, at, major_cities, hand, demands }) {
  const where = at === null ? say("not_placed") : placeName(at);
  const cards = hand.map((card) => {
    const lines = demands.filter((demand) => demand.card === card);
    return html("ul", {}, ...lines.map((d) => html("li", {}, demandText(d))));
  });
  return html(
    "div",
    { class: "holdings" },
    html("p", {}, `${say("train_facts", { train: say(train), speed, capacity })} · ${where}`),
    major_cities.length > 0 && html("p", {}, say("joins", { cities: nameList(major_cities) })),
    ...cards,
  );
}

/**
 * @param {View} view
 * @param {TableSeat[]} seats
 */
export function events(view, seats) {
  return view.effects.map(({ card, kind, drawer, turns_left }) => {
    const name = nameOf(seats, drawer);
    const thisTurn = turns_left === 1 && view.turn.seat === drawer;
    const until = html("small", {}, say(thisTurn ? "until_now" : "until_next", { name }));
    return control("event", card, { class: `event ${kind}` }, eventText(card, name), until);
  });
}

/**
 * @param {View} view
 * @param {string | null} lit
 */
export function chips(view, lit) {
  return Object.entries(view.chips).map(([good, count]) => {
    const state = { class: `chip${count ? "" : " none"}`, "aria-pressed": `${good === lit}` };
    return control("light", good, state, `${say(good)} `, html("b", {}, `${count}`));
  });
}

/**
 * @param {View} view
 * @param {TableSeat[]} seats
 * @param {number} at
 */
export function describePost(view, seats, at) {
  const [{ terrain, exits }, city] = [board.posts[at], cityAt(at)];
  const owners = new Set([...exits.values()].map((edge) => ownerOf(view, edge)));
  const names = [...owners].filter((seat) => seat >= 0).map((seat) => nameOf(seats, seat));
  return [
    placeName(at),
    say(`terrain_${terrain}`),
    city && nameList(city.goods),
    names.length > 0 && say("track_of", { names: listOf(names) }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * Where an event is, for the map to show.
 * @param {View} view
 * @param {number} card
 */
export function eventPlaces(view, card) {
  const { area = [], river, drawer = 0 } = view.effects.find((each) => each.card === card) ?? {};
  if (river) return board.posts;
  const places = area.length ? area : view.players[drawer].track.flatMap((e) => board.edges[e]);
  return places.length ? places.map((at) => board.posts[at]) : board.posts;
}
