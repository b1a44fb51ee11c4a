/** A bracket in words: who is still to be decided, and one player's way through it. */

import { bySide, companyOf } from "../sides.js";
import { isDecided, isInPlay } from "./bracket-graph.js";
import { inWords, say, scoreOf, withPartners, withScore } from "./markup.js";

/** @import {Graph} from "./bracket-graph.js" */
/** @import {Line, TreeSeat, TreeTable} from "./data.js" */

/**
 * Who sits there, or where they will come from.
 * @param {Graph} graph
 * @param {TreeSeat} seat
 * @param {string} wording What the names of its words begin with, in the middle of a sentence.
 */
export function nameOf(
  graph,
  { label, origin, seed, from_table, from_place, empty },
  wording = "",
) {
  if (empty) return say("nobody");
  if (label || origin) return label || origin;
  const source = graph.tables.get(from_table ?? 0);
  if (!source) return say("seed", { seed });
  const lost = source.seats.length === 2 ? "loser_of" : "place_at";
  // A table in the hall is used again, so its number names a game only while that is being played.
  const table = isInPlay(source) ? say("at_table", source) : `#${source.number}`;
  return say(wording + (from_place === 1 ? "winner_of" : lost), { table, place: from_place });
}

/**
 * With the two whom it lies between, once they are known.
 * @param {Graph} graph
 * @param {TreeSeat} seat
 */
function opponent(graph, seat) {
  const name = nameOf(graph, seat, "the_");
  const rivals = graph.tables.get(seat.from_table ?? 0)?.seats.map((each) => each.label) ?? [];
  if (seat.label || rivals.length !== 2 || !rivals.every(Boolean)) return name;
  return say("one_of", { name, players: inWords(rivals, "disjunction") });
}

/**
 * @param {Graph} graph
 * @param {TreeTable} table
 * @param {TreeSeat} own
 */
function howItStands(graph, table, own) {
  if (own.forfeit) return say("forfeit");
  if (own.goes_on && table.round === null) return say("walkover");
  const { partners, opponents } = companyOf(table.seats, own);
  const others = opponents.filter((seat) => !seat.empty);
  const isPair = bySide(others).length === 1;
  const players = inWords(others.map((seat) => opponent(graph, seat)));
  // Partners follow from the seats, which are not known until the table is drawn.
  if (graph.bracket.has_sides && !own.side) return say("at_a_table_with", { players });
  const score = isPair ? scoreOf(own, others[0]) : "";
  const pair = own.goes_on ? "beat" : "lost_to";
  const decided = isPair ? pair : "placed";
  const verb = isDecided(table) && own.place ? decided : "against";
  const labels = partners.map((seat) => seat.label);
  return withPartners(withScore(say(verb, { players, place: own.place }), score), labels);
}

/**
 * Their tables so far, and the one after.
 * @param {Graph} graph
 * @param {number} player
 * @returns {Line[]}
 */
export function story(graph, player) {
  const { reached, current } = graph.path(player);
  /** @type {(table: TreeTable, isOwn: (seat: TreeSeat) => boolean) => Omit<Line, "state">} */
  const line = (table, isOwn) => ({
    heading: [graph.title(table.step), isInPlay(table) && say("table", table)]
      .filter(Boolean)
      .join(" · "),
    text: howItStands(graph, table, /** @type {TreeSeat} */ (table.seats.find(isOwn))),
  });
  const lines = reached.map((table) => ({
    ...line(table, (seat) => seat.player_id === player),
    state: isInPlay(table) ? "now" : isDecided(table) ? "done" : "later",
  }));
  const next = current && graph.next(current);
  if (!next || next.if_needed) return lines;
  const { heading, text } = line(
    next,
    (seat) => seat.from_table === current.number && seat.from_place === 1,
  );
  return [...lines, { heading: say("with_a_win", { table: heading }), text, state: "later" }];
}
