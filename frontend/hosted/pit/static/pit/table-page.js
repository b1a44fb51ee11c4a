/** An online table of Pit. The lobby and the buttons below the floor are the server's HTML. */

import { all, listOf, on, one } from "../roundhouse/js/dom.js";
import { joinTable } from "../roundhouse/js/online/table-socket.js";
import { nameOf, say } from "../roundhouse/js/online/words.js";
import { refresh, toast } from "../roundhouse/js/page.js";
import { prepareBell, ring } from "./bell.js";
import { openGuide } from "./guide.js";
import { letterOf, showHand } from "./hand.js";
import { showRivals } from "./rivals.js";
import { Trader } from "./trader.js";
import { BULL_AND_BEAR, describe } from "./view.js";

/** @import {Switching} from "./frames.js" */
/** @import {TableFrame} from "../roundhouse/js/online/table-socket.js" */
/** @import {View} from "./view.js" */

/** @type {TableFrame<View> | undefined} */
let frame;
/** @type {Switching | undefined} */
let race;
/** @type {ReturnType<typeof joinTable> | undefined} */
let table;
let [around, receivedAt] = ["", 0];
const trader = new Trader((action) => table?.act(action));
const guide = openGuide(trader);
const page = () => one("#page").dataset;
const cameToPlay = page().seat !== "";

/** @param {string} key */
function join(key) {
  frame = undefined;
  table?.leave();
  table = joinTable(key, receive, (detail) => {
    if (detail) toast(detail);
    trader.forget();
    draw();
  });
}

/** @param {TableFrame<View>} next */
function receive(next) {
  const fromLobby = frame?.status === "waiting" && next.status !== "waiting";
  [frame, receivedAt] = [next, Date.now()];
  trader.see(next.view);
  for (const happening of next.happenings) {
    const text = describe(happening, next.seats, next.you);
    if (text) tell(text, happening.type === "corner");
    if (["open", "corner"].includes(happening.type) && !next.view.rules.silent) ring();
  }
  const { time_called, deal } = next.view;
  const now = JSON.stringify([next.status, next.calling, next.seats, time_called, deal > 1]);
  if (now !== around) refresh();
  around = now;
  draw();
  if (fromLobby) window.scrollTo(0, 0);
}

/**
 * @param {string} text
 * @param {boolean} loudly
 */
function tell(text, loudly) {
  Object.assign(one("#news"), { textContent: text, className: loudly ? "corner" : "" });
}

const mayAct = () => frame?.status === "playing" && frame.you !== null && !standingIn();
const standingIn = () => frame?.seats[frame.you ?? -1]?.stand_in === true;
const mayTrade = () => mayAct() && frame?.view.phase === "trading";

function draw() {
  if (!frame) return;
  const { view, seats, you, status } = frame;
  const everyone = race?.tables.flatMap((each) => each.players);
  const figures = seats.map((seat) => everyone?.find((each) => each.player_id === seat.player_id));
  const running = race && figures.map((each) => each ?? { total: 0, wins: 0 });
  one("#floor").hidden = status === "waiting" || (status === "finished" && !frame.actions);
  one("#floor-title").textContent = page().title ?? "";
  one("#goal").textContent = goal(view);
  showRivals(view, seats, { running, aimedAt: trader.aim?.id });
  showHand(view, trader.raised, (card) => trader.fits(card));
  one("#own-score").textContent =
    you === null
      ? ""
      : `${running ? (running[you].total ?? "–") : view.totals[you]} · ${nameOf(seats, you)}`;
  one("#bell").hidden = !(mayTrade() && view.hand?.corner);
  one("#sorted").hidden = !(
    mayAct() &&
    view.phase === "sorting" &&
    !view.ready.includes(you ?? -1)
  );
  one("#withdraw").hidden = !(mayTrade() && trader.offer.length);
  one("#palm").hidden = !(mayTrade() && view.rules.silent);
  one("#palm").setAttribute("aria-pressed", `${trader.palmIn}`);
  one("#mute").hidden = view.rules.silent;
  one("#prompt").textContent = prompt(frame);
  guide(frame);
}

/** @param {View} view */
function goal({ rules, corners, time_called }) {
  if (race?.status === "switch_due") return say("switch_due");
  if (time_called || race?.status === "finishing") return say("last_hand");
  if (rules.practice) return say("practice");
  const played = corners.reduce((sum, count) => sum + count, 0);
  if (rules.hands) return say("hands", { ...rules, number: Math.min(played + 1, rules.hands) });
  const target = race ? race.target : rules.target;
  return target ? say("target", { target }) : "";
}

/** @param {TableFrame<View>} now */
function prompt({ view, seats, status, you, clock_ms, places }) {
  if (status === "finished") {
    const best =
      race?.winners.map(({ label }) => label) ??
      seats.flatMap((_, seat) => (places?.[seat] === 1 ? [nameOf(seats, seat)] : []));
    if (!race || race.status === "over")
      return best.length ? say("over", { names: listOf(best) }) : say("called_off");
    if (race.tables.find(({ number }) => `${number}` === page().table)?.paused)
      return say("stalled");
    return say(race.status === "playing" ? "between" : "switch_waiting");
  }
  if (status === "paused") return say("paused");
  if (you === null) return say("watching");
  if (standingIn()) return say("stood_in");
  if (view.phase === "sorting" && view.rules.practice) return say("no_hurry");
  if (view.phase === "sorting") {
    const left = (view.deadline_ms ?? 0) - clock_ms - (Date.now() - receivedAt);
    return say("sorting", { seconds: Math.max(0, Math.ceil(left / 1000)) });
  }
  if (view.hand?.corner) return say("ring");
  if (trader.aim) {
    const fields = { ...trader.aim, name: nameOf(seats, trader.aim.seat) };
    return say(trader.canGive ? "aiming" : "too_few", fields);
  }
  return trader.offer.length ? say("offering", { count: trader.offer.length }) : say("choose");
}

/**
 * In a switching event each hand is a match of its own. A player's screen follows them from
 * table to table, and a spectator's stays with its table.
 * @param {Switching} next
 */
function followRace(next) {
  const me = Number(page().player);
  const move = next.moves.find((each) => each.player_id === me && each.round === next.round);
  const moved = race !== undefined && race.round !== next.round && move?.to;
  race = next;
  const own = next.tables.find((each) => each.players.some((player) => player.player_id === me));
  const here = next.tables.find((each) => each.number === Number(page().table));
  const key = (cameToPlay && own ? own : here)?.match;
  if (moved) {
    tell(say("you_move", { table: move.to }), true);
    toast(say("you_move", { table: move.to }));
  }
  if (key && !location.pathname.includes(key)) {
    history.replaceState(null, "", `/matches/${key}/`);
    around = "";
    join(key);
  }
  if (next.status === "over") refresh();
  draw();
}

/**
 * @param {string} selector
 * @param {(target: HTMLElement) => void} handle
 */
function whileTrading(selector, handle) {
  on("click", selector, (target) => {
    if (mayTrade()) handle(target);
    draw();
  });
}

/** @param {KeyboardEvent} event */
function press({ key, target, ctrlKey, metaKey, altKey, repeat }) {
  if (!frame || target instanceof HTMLInputElement || ctrlKey || metaKey || altKey || repeat)
    return;
  const [letter, { rules }] = [key.toUpperCase(), frame.view];
  const card = [...rules.commodities, ...BULL_AND_BEAR].find((c) => letterOf(rules, c) === letter);
  if (letter === "B") all("#bell:not([hidden]), #sorted:not([hidden])")[0]?.click();
  else if (!mayTrade()) return;
  else if (card) trader.pressKey(card);
  else if (letter === "X" || key === "Escape") trader.withdraw();
  else all(".rival")[Number(key) - 1]?.click();
  draw();
}

whileTrading(".playing-card", ({ dataset }) =>
  trader.tapCards(dataset.card ?? "", Number(dataset.position)),
);
whileTrading(".rival", ({ dataset }) => trader.tapRival(Number(dataset.key)));
whileTrading("#withdraw", () => trader.withdraw());
whileTrading("#palm", () => trader.turnPalm());
whileTrading("#bell", () => table?.act({ type: "corner" }));
on("click", "#sorted", () => table?.act({ type: "ready" }));
document.addEventListener("keydown", press);
document.addEventListener("refreshed", () => {
  // Taking a seat makes a spectator's socket the wrong one.
  if (frame?.you === null && page().seat && !race) join(page().match ?? "");
  draw();
});
setInterval(() => frame?.view.phase === "sorting" && draw(), 250);
prepareBell();
join(page().match ?? "");
if (document.getElementById("room")) {
  (await import("../roundhouse/js/online/next-table.js")).followEvent({ switching: followRace });
}
