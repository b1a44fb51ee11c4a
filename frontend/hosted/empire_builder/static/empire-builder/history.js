/** A game turn by turn (tournaments/online/history.py), and charts by round. */

import { html, svg } from "../roundhouse/js/online/markup.js";
import { nameOf, say } from "../roundhouse/js/online/words.js";
import { fetchData } from "./board.js";
import { swatch } from "./parts.js";

/** @import {TableSeat} from "../roundhouse/js/online/table-socket.js" */
/** @import {View} from "./view.js" */
/** @typedef {{turn: {round: number, seat: number} | null, view: View, happenings: any[]}} Moment */

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [340, 200, 30, 16, 10, 22];

/**
 * @param {any} old
 * @param {any} change
 * @returns {any}
 */
function changed(old, change) {
  if ("is" in change) return change.is;
  if ("add" in change) return [...old, ...change.add];
  const copy = Array.isArray(old) ? [...old] : { ...old };
  for (const [key, inner] of Object.entries(change.in)) copy[key] = changed(old[key], inner);
  return copy;
}

/**
 * @param {string} url
 * @param {(refusal: string) => void} refused
 * @returns {Promise<Moment[]>}
 */
export async function loadHistory(url, refused) {
  /** @type {{turns: (Moment & {changes: object})[]} | undefined} */
  const history = await fetchData(url, refused);
  let view = /** @type {View} */ ({});
  return (history?.turns ?? []).map(({ turn, changes, happenings }) => {
    view = changed(view, changes);
    return { turn, view, happenings };
  });
}

/**
 * Round numbers from zero, at most seven of them.
 * @param {number} most
 */
function ticks(most) {
  const gap = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000].find((n) => most / n <= 6) ?? 5000;
  return Array.from({ length: Math.floor(most / gap) + 1 }, (_, index) => index * gap);
}

/**
 * Moves labels down until none covers another.
 * @param {number[]} heights
 */
function spread(heights) {
  const moved = [...heights];
  let floor = 0;
  for (const index of [...heights.keys()].sort((a, b) => heights[a] - heights[b])) {
    moved[index] = Math.max(heights[index], floor);
    floor = moved[index] + 10;
  }
  return moved;
}

/**
 * @param {Moment[]} history
 * @param {TableSeat[]} seats
 * @param {number} [shownRound] A round to mark.
 */
export function cashChart(history, seats, shownRound) {
  /** @type {number[][]} Each player's cash less debt, as each round ended. */
  const rounds = [];
  for (const { turn, view } of history) rounds[turn?.round ?? 0] = view.players.map((p) => p.worth);
  const { players, goal_cash } = history[history.length - 1].view;
  const colours = players.map(({ colour }) => colour);
  return chartByRound(say("cash_by_round"), rounds, {
    colours,
    seats,
    goal: goal_cash,
    shownRound,
  });
}

/**
 * A line for each player, with their number at its end, and the same figures as a table.
 * @param {string} title
 * @param {number[][]} rounds By round, then by seat.
 * @param {{colours: string[], seats: TableSeat[], goal?: number, shownRound?: number}} details
 */
export function chartByRound(title, rounds, { colours, seats, goal, shownRound }) {
  const [last, all] = [Math.max(rounds.length - 1, 1), rounds.flat()];
  const [low, high] = [Math.min(0, ...all), Math.max(goal ?? 0, ...all, 1)];
  const x = (/** @type {number} */ round) => LEFT + ((WIDTH - LEFT - RIGHT) * round) / last;
  const y = (/** @type {number} */ value) =>
    TOP + ((HEIGHT - TOP - BOTTOM) * (high - value)) / (high - low);
  const level = (/** @type {number} */ value) => `M${LEFT} ${y(value)}H${WIDTH - RIGHT}`;
  const ends = spread(rounds[rounds.length - 1].map(y));
  const lines = colours.map((colour, seat) => {
    const d = `M${rounds.flatMap((value, round) => `${x(round)} ${y(value[seat])}`).join("L")}`;
    const layers = ["casing", "wax", "grain"].map((kind) => svg("path", { class: kind, d }));
    const end = { x: x(rounds.length - 1) + 9, y: ends[seat] + 4 };
    return svg("g", { class: `track ${colour}` }, ...layers, svg("text", end, `${seat + 1}`));
  });
  const picture = svg(
    "svg",
    {
      class: "cash-chart",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": title,
    },
    svg("path", { class: "grid", d: ticks(high).map(level).join("") }),
    goal !== undefined && svg("path", { class: "goal", d: level(goal) }),
    ...ticks(high).map((value) =>
      svg("text", { class: "up", x: LEFT - 4, y: y(value) + 4 }, `${value}`),
    ),
    ...ticks(last).map((round) => svg("text", { x: x(round), y: HEIGHT - 6 }, `${round}`)),
    shownRound !== undefined &&
      svg("path", { class: "now", d: `M${x(shownRound)} ${TOP}V${y(low)}` }),
    ...lines,
  );
  const names = colours.map((_, seat) => nameOf(seats, seat));
  const key = colours.map((colour, seat) => html("li", {}, swatch(colour, seat), names[seat]));
  return [
    html("h2", {}, title),
    picture,
    html("ul", { class: "chart-key" }, ...key),
    html("details", {}, html("summary", {}, say("as_table")), figuresTable(rounds, names)),
  ];
}

/**
 * @param {number[][]} rounds
 * @param {string[]} names
 */
function figuresTable(rounds, names) {
  const heads = [say("round_column"), ...names].map((text) => html("th", { scope: "col" }, text));
  const rows = rounds.flatMap((value, round) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, `${round}`),
      ...value.map((n) => html("td", {}, `${n}`)),
    ),
  );
  return html("table", {}, html("thead", {}, html("tr", {}, ...heads)), html("tbody", {}, ...rows));
}
