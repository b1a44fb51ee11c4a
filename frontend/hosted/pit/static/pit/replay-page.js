/** A finished hand of Pit, trade by trade, with every card shown. */

import { all, on, one } from "../roundhouse/js/dom.js";
import { nameOf, say } from "../roundhouse/js/online/words.js";
import { request } from "../roundhouse/js/page.js";
import { showHolders } from "./holders.js";
import { stepInWords, stepsOf, travelsOf } from "./recap.js";

/** @import {Recap, Step} from "./recap.js" */

const STEP_MS = 1300;
const HOLDERS_NAMED = 5;
const slider = /** @type {HTMLInputElement} */ (one("#step"));
const chooser = /** @type {HTMLSelectElement} */ (one("#which-hand"));
const [autoplay, news, problem] = [one("#autoplay"), one("#news"), one("#not-loaded")];
const seats = JSON.parse(one("#replay-seats").textContent ?? "");
/** @type {Step[]} */
let steps = [];
let [dealer, showing, timer] = [0, 0, 0];

async function load() {
  const number = chooser.value;
  play(false);
  const url = `${one("#replay").dataset.hands}`.replace(/\d+\/$/, `${number}/`);
  /** @type {Recap | {detail: string, dealt?: undefined}} */
  const reply = await request(url)
    .then(({ html }) => JSON.parse(html))
    .catch(() => ({ detail: say("not_loaded") }));
  if (number !== chooser.value) return;
  [problem.hidden, one("#replay-hand").hidden] = [!!reply.dealt, !reply.dealt];
  if (!reply.dealt) {
    one("#problem").textContent = reply.detail;
    return;
  }
  [steps, dealer] = [stepsOf(reply), reply.dealer];
  slider.max = `${steps.length - 1}`;
  history.replaceState(null, "", `?hand=${number}`);
  show(0);
}

/** @param {number} wanted */
function show(wanted) {
  const at = Math.max(0, Math.min(wanted, steps.length - 1));
  const step = steps[at];
  if (!step) return;
  showHolders(step, seats, at === showing + 1);
  showing = slider.valueAsNumber = at;
  const sentence = stepInWords(step, dealer, seats);
  // The slider says its own value, and playing is too quick to be read out.
  const silent = document.activeElement === slider || (playing() && !step.ending);
  news.setAttribute("aria-live", silent ? "off" : "polite");
  Object.assign(news, { textContent: sentence, className: step.ending ? "ending" : "" });
  const position = `${at} / ${slider.max}`;
  one("#step-number").textContent = position;
  slider.setAttribute("aria-valuetext", `${position}. ${sentence}`);
  all("[data-travels]").forEach(showTravels);
  if (step.ending) play(false);
}

/** @param {HTMLElement} part */
function showTravels(part) {
  const card = part.dataset.travels ?? "";
  const stops = travelsOf(steps, card);
  const names = stops.filter(({ at }) => at <= showing).map(({ seat }) => nameOf(seats, seat));
  const way = [...(names.length > HOLDERS_NAMED ? ["…"] : []), ...names.slice(-HOLDERS_NAMED)];
  one(".way", part).textContent = say("travels", { card: say(card), names: way.join(" → ") });
  const next = stops[names.length];
  // A button that is disabled outright would lose the focus.
  one("button", part).setAttribute("aria-disabled", `${!next}`);
  one("button", part).dataset.goTo = `${next?.at ?? showing}`;
}

const playing = () => autoplay.getAttribute("aria-pressed") === "true";

/** @param {boolean} wanted */
function play(wanted) {
  clearInterval(timer);
  autoplay.setAttribute("aria-pressed", `${wanted}`);
  if (!wanted) return;
  timer = window.setInterval(() => show(showing + 1), STEP_MS);
  show(steps[showing].ending ? 0 : showing + 1);
}

/** @param {number} step */
function goTo(step) {
  play(false);
  show(step);
}

on("input", "#step", () => goTo(slider.valueAsNumber));
on("click", "[data-step]", ({ dataset }) => goTo(showing + Number(dataset.step)));
on("click", "[data-go-to]", ({ dataset }) => goTo(Number(dataset.goTo)));
on("click", "#autoplay", () => play(!playing()));
on("change", "#which-hand", load);
on("click", "#not-loaded button", load);
document.addEventListener("keydown", ({ key, target, altKey, ctrlKey, metaKey }) => {
  if (target === slider || target === chooser || altKey || ctrlKey || metaKey) return;
  if (key === "ArrowLeft") goTo(showing - 1);
  if (key === "ArrowRight") goTo(showing + 1);
});
const asked = new URLSearchParams(location.search).get("hand");
if ([...chooser.options].some(({ value }) => value === asked)) chooser.value = `${asked}`;
load();
if (document.getElementById("room"))
  (await import("../roundhouse/js/online/next-table.js")).followEvent();
