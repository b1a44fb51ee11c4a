/** A switching event on the projector. */

import { listOf, one } from "../roundhouse/js/dom.js";
import { draw, gamesParts, paged, state, turnTo } from "../roundhouse/js/pages/screen.js";
import { alsoFollow, serverNow } from "../roundhouse/js/room.js";

/** @import {Switching} from "./frames.js" */

const SWITCH_MS = 45_000;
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

gamesParts.push(() => {
  // Undoing the start takes the rounds away, and sends no frame of its own.
  if (state.seating.round === null) state.switching = undefined;
  /** @type {Switching | undefined} */
  const race = state.switching;
  if (!race) return null;
  const winners = race.winners.map((player) => player.label).join(", ");
  const playing = race.tables.filter((table) => table.in_play).map((table) => table.number);
  const stopping = ["switch_due", "finishing"].includes(race.status);
  return {
    takeover: switchSlides(race),
    finalTitle: winners && words.winner.replace("{name}", () => winners),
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
