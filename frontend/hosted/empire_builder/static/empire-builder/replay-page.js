/** A game of Empire Builder, turn by turn. The address names the turn on show. */

import { on, one } from "../roundhouse/js/dom.js";
import { patch } from "../roundhouse/js/online/markup.js";
import { nameOf, say } from "../roundhouse/js/online/words.js";
import { loadBoard } from "./board.js";
import { cashChart, loadHistory } from "./history.js";
import { describePost, eventPlaces, events, players, status } from "./ledger.js";
import { logLines } from "./log.js";
import { RailMap } from "./map.js";

/** @import {TableSeat} from "../roundhouse/js/online/table-socket.js" */

const TURN_MS = 700;
const root = one("#railway");
const slider = /** @type {HTMLInputElement} */ (one("#step"));
const autoplay = one("#autoplay");
const link = /** @type {HTMLInputElement} */ (one(".link input"));
/** @type {TableSeat[]} Who is there now says nothing about the past. */
const seats = JSON.parse(one("#replay-seats").textContent ?? "").map(
  (/** @type {TableSeat} */ seat) => ({ ...seat, connected: true, stand_in_reason: null }),
);
/** @type {number | null} */
let opened = null;
let addressing = 0;

const [history] = await Promise.all([
  loadHistory(root.dataset.turns ?? "", (refusal) => one("#loading").replaceChildren(refusal)),
  loadBoard(root.dataset.map ?? ""),
]);
const moment = () => history[slider.valueAsNumber];
const playing = () => autoplay.getAttribute("aria-pressed") === "true";

/** @param {RailMap} map */
function show(map) {
  const { turn, view, happenings } = moment();
  const title = turn ? say("turn_of", { name: nameOf(seats, turn.seat) }) : say("the_deal");
  // The view is of the start of the next turn, but the page is about this one.
  const shown = { ...view, round: turn?.round ?? 0, phase: "over", due: turn ? [turn.seat] : [] };
  shown.turn = { ...view.turn, seat: turn?.seat ?? 0 };
  map.show(view, opened);
  const built = happenings.filter(({ type }) => type === "built").flatMap((each) => each.sections);
  const run = happenings
    .filter(({ type }) => type === "moved")
    .flatMap((each) => each.path.slice(0, -1));
  const { colour, at } = view.players[shown.turn.seat];
  map.sketch({ now: built, run: run.length && at !== null ? [[...run, at]] : [] }, colour);
  patch(one("#status"), ...status(shown, title));
  patch(one("#players"), ...players(shown, seats, opened));
  patch(one("#events"), ...events(view, seats));
  patch(
    one("#log"),
    ...logLines(happenings, view, seats).filter((line) => !line.matches(".round")),
  );
  patch(one("#chart"), ...cashChart(history, seats, shown.round));
  slider.setAttribute("aria-valuetext", `${say("round", shown)}, ${title}`);
  const hash = `#turn-${slider.value}`;
  link.value = link.defaultValue + hash;
  // Browsers limit how often the address may change.
  clearTimeout(addressing);
  addressing = window.setTimeout(() => window.history.replaceState(null, "", hash), 250);
}

function begin() {
  one("#loading").remove();
  root.hidden = false;
  slider.max = `${history.length - 1}`;
  const map = new RailMap({
    choose() {},
    describe: (at) => describePost(moment().view, seats, at),
  });
  const goTo = (/** @type {number} */ turn) => {
    slider.valueAsNumber = turn;
    if (slider.value === slider.max) autoplay.setAttribute("aria-pressed", "false");
    show(map);
  };
  const followAddress = () =>
    goTo(Number(/^#turn-(\d{1,9})$/.exec(location.hash)?.[1] ?? slider.max));
  on("input", "#step", () => show(map));
  on("click", "[data-step]", ({ dataset }) => goTo(slider.valueAsNumber + Number(dataset.step)));
  on("click", "#autoplay", () => {
    if (slider.value === slider.max) goTo(0);
    autoplay.setAttribute("aria-pressed", `${!playing()}`);
  });
  on("click", "[data-do=open]", ({ dataset }) => {
    opened = opened === Number(dataset.value) ? null : Number(dataset.value);
    show(map);
  });
  on("click", "[data-do=event]", ({ dataset }) =>
    map.camera.frame(eventPlaces(moment().view, Number(dataset.value))),
  );
  window.addEventListener("hashchange", () => location.hash.startsWith("#turn") && followAddress());
  setInterval(() => playing() && goTo(slider.valueAsNumber + 1), TURN_MS);
  followAddress();
}

if (history.length) begin();
if (document.getElementById("room"))
  (await import("../roundhouse/js/online/next-table.js")).followEvent();
