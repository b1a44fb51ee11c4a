/**
 * Empire Builder's view (games/empire_builder/views.py), and what follows from it.
 *
 * @typedef {{card: number, city: string, payout: number, good: string}} Demand
 * @typedef {{colour: string, picked_colour: boolean, cash: number, worth: number, hand: number[],
 *   demands: Demand[], train: string, speed: number, capacity: number, at: number | null,
 *   came_from: number | null, loads: string[], track: number[], reserved: {edge: number}[],
 *   bank_debt: number, must_lose_load: boolean, loses_turn: boolean,
 *   major_cities: string[]}} Player
 * @typedef {{seat: number, moves_left: number, budget_left: number, spent: number,
 *   upgraded: boolean, actions: number}} Turn
 * @typedef {EventCard & {card: number, drawer: number, turns_left: number,
 *   area: number[]}} Effect
 * @typedef {{goal_cities: number, rent: number, discarding: boolean, loans: boolean,
 *   late_rent: boolean, fast_trains: boolean, rich_start: boolean}} Options
 * @typedef {{seat: number | null, options: Options, players: Player[], goal_cash: number,
 *   phase: string, round: number, turn: Turn, effects: Effect[], last_turns: number | null,
 *   time_called: boolean, ended_by: string | null, due: number[], can_undo: boolean,
 *   chips: Record<string, number>}} View
 * @typedef {{type: string} & Record<string, any>} Action
 * @typedef {TurnFrame<View>} Frame
 */

import { board, cityAt } from "./board.js";

/** @import {TurnFrame} from "../roundhouse/js/online/turn-socket.js" */
/** @import {City, EventCard} from "./board.js" */

export const HAND_SIZE = 3;

/**
 * The viewer's own player or, for a spectator, the one whose turn it is.
 * @param {View} view
 */
export function ownPlayer(view) {
  return view.players[view.seat ?? view.turn.seat];
}

/** @param {Frame} frame */
export function isAwaited({ status, you, seats, view }) {
  return status === "playing" && you !== null && !seats[you].stand_in && view.due.includes(you);
}

/**
 * Awaited for a turn of one's own, and not just to keep cards or give up a load.
 * @param {Frame} frame
 */
export function hasTheTurn(frame) {
  const { view } = frame;
  return isAwaited(frame) && view.phase !== "choosing" && !ownPlayer(view).must_lose_load;
}

/**
 * The city where the train can load and deliver just now.
 * @param {Frame} frame
 */
export function workingCity(frame) {
  const { view } = frame;
  const running = hasTheTurn(frame) && view.phase === "playing" && !view.turn.spent;
  return running ? cityAt(ownPlayer(view).at) : null;
}

/**
 * @param {View} view
 * @param {City} city
 */
export function onStrike(view, city) {
  return view.effects.some(
    ({ kind, area }) => kind.endsWith("strike") && area.includes(city.centre),
  );
}

/**
 * Best paid first.
 * @param {View} view
 * @param {City | null} city
 */
export function deliverable(view, city) {
  const { demands, loads } = ownPlayer(view);
  return demands
    .filter((demand) => demand.city === city?.name && loads.includes(demand.good))
    .sort((a, b) => b.payout - a.payout);
}

/**
 * @param {View} view
 * @param {number | undefined} edge
 */
export function ownerOf(view, edge) {
  return view.players.findIndex(({ track }) => edge !== undefined && track.includes(edge));
}

/**
 * @param {View} view
 * @param {City} city
 */
export function mayStartIn(view, city) {
  const approaches = [...board.posts[city.centre].exits.values()];
  return city.size === "major" || approaches.some((edge) => ownerOf(view, edge) >= 0);
}
