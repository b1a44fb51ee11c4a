/** Who has met whom, and how it went. At a larger table, the better place beats the other. */

import { bySide, companyOf } from "../sides.js";
import { inWords, say, scoreOf, withPartners, withScore } from "./markup.js";

/** @import {CrossTable, Line, Outcome, PlayedTable} from "./data.js" */
/** @typedef {{round: number, table: PlayedTable, own: Outcome}} Sitting */
/** @typedef {"won" | "drawn" | "lost" | "playing" | "played"} Verdict */
/** @typedef {{verdict: Verdict, mark: string, letter: string, said: string}} Meeting */

/**
 * Each player's tables, in order.
 * @param {CrossTable} picture
 */
export function sittingsByPlayer({ rounds }) {
  /** @type {Map<number | null, Sitting[]>} */
  const sittings = new Map();
  for (const { number: round, tables } of rounds) {
    for (const table of tables) {
      for (const own of table.seats) {
        if (!sittings.has(own.player_id)) sittings.set(own.player_id, []);
        sittings.get(own.player_id)?.push({ round, table, own });
      }
    }
  }
  return sittings;
}

/**
 * @param {Sitting} sitting
 * @param {Outcome} other
 * @returns {Verdict}
 */
function verdictOf({ table, own }, other) {
  if (table.status === "playing") return "playing";
  if (own.forfeit || other.forfeit) return own.forfeit ? "lost" : "won";
  if (own.place === null || other.place === null) return "played";
  return own.place === other.place ? "drawn" : own.place < other.place ? "won" : "lost";
}

/**
 * By opponent.
 * @param {Sitting[]} sittings
 */
export function meetingsOf(sittings) {
  /** @type {Map<number | null, Meeting[]>} */
  const meetings = new Map();
  for (const sitting of sittings) {
    const { round, table, own } = sitting;
    for (const other of companyOf(table.seats, own).opponents) {
      const [verdict, score] = [verdictOf(sitting, other), scoreOf(own, other)];
      const word = own.forfeit ? "forfeit" : verdict;
      const mark = score || say(`${word}_mark`, { round, table: table.number });
      const letter = verdict === "playing" ? "…" : say(`${word}_mark`);
      const where = say("round_and_table", { round, table: table.number });
      const said = withScore(`${where}: ${say(word === "playing" ? "in_play" : word)}`, score);
      meetings.set(other.player_id, [
        ...(meetings.get(other.player_id) ?? []),
        { verdict, mark, letter, said },
      ]);
    }
  }
  return new Map(
    [...meetings].map(([player, each]) => [player, each.length > 2 ? tally(each) : each]),
  );
}

/**
 * A cell has room for a game and its return. More are counted instead.
 * @param {Meeting[]} meetings
 * @returns {Meeting[]}
 */
function tally(meetings) {
  const [won, drawn, lost] = ["won", "drawn", "lost"].map(
    (verdict) => meetings.filter((each) => each.verdict === verdict).length,
  );
  if (!(won + drawn + lost)) return meetings.slice(-1);
  const verdict = won === lost ? "drawn" : won > lost ? "won" : "lost";
  /** @type {Meeting} */
  const counted = {
    verdict,
    letter: say(`${verdict}_mark`),
    mark: Object.entries({ won, drawn, lost })
      .flatMap(([each, count]) => (count ? `${count}${say(`${each}_mark`)}` : []))
      .join(" "),
    said: say("tally", { won, drawn, lost }),
  };
  return [counted, ...meetings.filter((each) => each.verdict === "playing").slice(-1)];
}

/**
 * @param {Sitting[]} sittings
 * @param {Map<number, string>} names
 * @returns {Line[]}
 */
export function story(sittings, names) {
  return sittings.map((sitting) => {
    const { round, table, own } = sitting;
    const { partners, opponents } = companyOf(table.seats, own);
    const nameOf = (/** @type {Outcome} */ seat) => names.get(seat.player_id ?? 0) ?? say("nobody");
    const players = inWords(opponents.map(nameOf));
    const verbs = { won: "beat", drawn: "drew_with", lost: "lost_to", playing: "", played: "" };
    const isPair = bySide(opponents).length === 1;
    const rival = opponents.find((seat) => !seat.forfeit) ?? opponents[0];
    const verb = isPair ? verbs[verdictOf(sitting, rival)] : own.place && "placed";
    const score = isPair ? scoreOf(own, rival) : "";
    const text = withScore(say(verb || "against", { players, place: own.place }), score);
    return {
      heading: say("round_and_table", { round, table: table.number }),
      text: withPartners(text, partners.map(nameOf)),
      state: table.status === "playing" ? "now" : "done",
    };
  });
}
