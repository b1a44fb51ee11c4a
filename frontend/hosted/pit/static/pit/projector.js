/** A switching event on the projector. */

import { element, listOf, one } from "../roundhouse/js/dom.js";
import { svg } from "../roundhouse/js/online/markup.js";
import { draw, gamesParts, paged, state, turnTo } from "../roundhouse/js/pages/screen.js";
import { alsoFollow, serverNow } from "../roundhouse/js/room.js";

/** @import {Runner, Switching} from "./frames.js" */

const SWITCH_MS = 45_000;
const BARS_A_SLIDE = 12;
// Any more would keep the seating off the screen for minutes. The standings list everyone.
const MOST_BARS = 3 * BARS_A_SLIDE;
const words = /** @type {Record<string, string>} */ (one("#switching-words").dataset);

/**
 * A switch takes over the screen for as long as people need to change tables.
 * @param {Switching} race
 */
function switchSlides({ moves, moved_at, status }) {
  if (status === "over" || serverNow() > moved_at + SWITCH_MS) return [];
  const lines = moves.map(({ player_id, label, from, to }) => {
    const value = to === null ? words.leaves : `${from ?? ""} → ${to}`;
    return { key: `move-${player_id}`, name: label, value };
  });
  const isSwitch = moves.some((move) => move.reason === "switch");
  return paged("large", isSwitch ? words.switch : words.roster, lines);
}

/**
 * The markup of templates/pit/bars.html.
 * @param {Runner[]} runners
 * @param {number} rows
 */
function drawBars(runners, rows) {
  const list = element("ol", "race-bars");
  list.style.setProperty("--rows", `${rows}`);
  for (const { label, place, total, percent } of runners) {
    const bar = svg("rect", { width: `${percent}%`, height: "100%" });
    const line = element("li", place === 1 && total > 0 ? "leading" : "");
    line.append(element("span", "name", label), svg("svg", { "aria-hidden": "true" }, bar));
    line.append(element("strong", "", `${total}`));
    list.append(line);
  }
  return list;
}

/**
 * @param {Switching} race
 * @param {string} finalTitle
 */
function raceSlides({ runners, target, stage }, finalTitle) {
  // The last frame outlives a cut.
  if (stage !== state.standings.stage) return [];
  const shown = runners.slice(0, MOST_BARS);
  const pages = Math.ceil(shown.length / BARS_A_SLIDE);
  const rows = Math.ceil(shown.length / pages);
  const title = finalTitle || (target ? words.race.replace("{target}", `${target}`) : words.open);
  return Array.from({ length: pages }, (_, page) => {
    const own = shown.slice(page * rows, (page + 1) * rows);
    /** @param {HTMLElement} place */
    const drawIn = (place) => place.replaceChildren(drawBars(own, rows));
    return { kind: "picture", title, lines: [], rows, drawIn };
  });
}

gamesParts.push(() => {
  // Undoing the start takes the rounds away, and sends no frame of its own.
  if (state.seating.round === null) state.switching = undefined;
  /** @type {Switching | undefined} */
  const race = state.switching;
  if (!race) return null;
  const winners = race.winners.map((player) => player.label).join(", ");
  const playing = race.tables.filter((table) => table.in_play).map((table) => table.number);
  const stopping = ["switch_due", "finishing"].includes(race.status);
  const finalTitle = winners && words.winner.replace("{name}", () => winners);
  return {
    takeover: switchSlides(race),
    pictures: raceSlides(race, finalTitle),
    finalTitle,
    notice: stopping ? words[race.status].replace("{tables}", listOf(playing)) : "",
  };
});
alsoFollow({
  switching(/** @type {Switching} */ frame) {
    const moved = frame.round !== state.switching?.round;
    state.switching = frame;
    if (moved) turnTo(0);
    else draw();
  },
});
