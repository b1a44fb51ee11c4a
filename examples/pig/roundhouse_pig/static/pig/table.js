/** Pig's table. The lobby, the seats and the organiser's buttons are Roundhouse's own. */

import { on, one } from "../roundhouse/js/dom.js";
import { html, patch } from "../roundhouse/js/online/markup.js";
import { openTurnTable } from "../roundhouse/js/online/turn-table.js";
import { nameOf, say } from "../roundhouse/js/online/words.js";
import { toast } from "../roundhouse/js/page.js";

/**
 * @typedef {{target: number, scores: number[], round: number, turn: number, at_stake: number,
 *   die: number | null, time_called: boolean}} View
 * @typedef {import("../roundhouse/js/online/turn-socket.js").TurnFrame<View>} Frame
 */

const table = one("#pig");
const socket = openTurnTable(show);
let news = "";

/** @param {Frame} frame */
function show({ view, seats, you, status, happenings }) {
  for (const each of happenings) news = say(each.type, { ...each, name: nameOf(seats, each.seat) });
  const mine = status === "playing" && view.turn === you && !seats[you].stand_in;
  const turn = mine ? say("your_turn") : say("turn_of", { name: nameOf(seats, view.turn) });
  const isLast = view.time_called || Math.max(...view.scores) >= view.target;
  const scores = view.scores.map((score, seat) =>
    html(
      "li",
      { "aria-current": status !== "finished" && seat === view.turn && "true" },
      html("span", {}, nameOf(seats, seat)),
      html("span", {}, `${score}`),
    ),
  );
  const roll = { class: "button primary", value: "roll", disabled: !mine };
  const hold = { class: "button", value: "hold", disabled: !mine || !view.at_stake };
  table.hidden = false;
  patch(
    table,
    html("h2", {}, status === "playing" ? turn : say(status === "paused" ? "paused" : "over")),
    html(
      "p",
      { class: "meta" },
      say(isLast && status !== "finished" ? "last_round" : "target", view),
    ),
    html("p", { class: "die", "aria-hidden": "true" }, `${view.die ?? ""}`),
    html("p", { role: "status" }, news),
    html(
      "div",
      { class: "row", hidden: you === null || status === "finished" },
      html("button", roll, say("roll")),
      html("button", hold, say("hold", { points: mine ? view.at_stake : 0 })),
    ),
    html("ol", { class: "roster" }, ...scores),
  );
}

on("click", "#pig button", async (button) => {
  // A second tap on poor Wi-Fi must not become a second roll.
  if (table.getAttribute("aria-busy") === "true") return;
  table.setAttribute("aria-busy", "true");
  const { detail } = await socket().act({ type: button.getAttribute("value") });
  table.setAttribute("aria-busy", "false");
  if (detail) toast(detail);
});
