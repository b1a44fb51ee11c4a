/** A challenge ladder as the projector's lists: its rungs, open challenges and recent moves. */

import { one } from "./dom.js";

/** @import {Ladder} from "./frames.js" */

const words = /** @type {Record<string, string>} */ (one("#ladder-words").dataset);
const days = new Intl.DateTimeFormat(document.documentElement.lang, {
  day: "numeric",
  month: "short",
  timeZone: "UTC",
});
const about = (/** @type {string} */ word, /** @type {string} */ player) =>
  words[word].replace("{player}", () => player);

/** @param {Ladder} ladder */
export function ladderLists({ rungs, open, moves }) {
  const notes = new Map(
    open.flatMap(({ challenger, defender }) => [
      [challenger.player_id, about("challenges", defender.label)],
      [defender.player_id, about("challenged", challenger.label)],
    ]),
  );
  const rungLines = rungs.map(({ rung, player_id, label, away, change }) => ({
    key: `rung-${player_id}`,
    position: `${rung}`,
    name: label,
    note: notes.get(player_id) ?? (away ? words.away : ""),
    value: change > 0 ? `▲${change}` : "",
  }));
  const openLines = open.map(({ challenger, defender, due_on }) => ({
    key: `challenge-${challenger.player_id}-${defender.player_id}-${due_on}`,
    name: challenger.label,
    note: about("challenges", defender.label),
    value: due_on ? days.format(new Date(due_on)) : "",
  }));
  const moveLines = moves.map(({ label, defender, before, after }, index) => ({
    key: `move-${index}`,
    name: label,
    note: defender ? about("beat", defender) : words.by_desk,
    value: `${before} → ${after}`,
  }));
  return [
    { kind: "rungs", title: words.title, lines: rungLines },
    { kind: "challenges", title: words.open, lines: openLines },
    { kind: "challenges", title: words.moves, lines: moveLines },
  ];
}
