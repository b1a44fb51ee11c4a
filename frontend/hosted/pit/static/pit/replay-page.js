/** A finished game of Pit, step by step, with every hand shown. */

import { on, one } from "../roundhouse/js/dom.js";
import { request } from "../roundhouse/js/page.js";
import { showRivals } from "./rivals.js";
import { describe } from "./view.js";

/** @import {Hand, View} from "./view.js" */
/** @typedef {{view: View, secrets: {hand: Hand}[], happenings: any[]}} Step */

const STEPS_AT_ONCE = 100;
const STEP_MS = 450;
const slider = /** @type {HTMLInputElement} */ (one("#step"));
const autoplay = one("#autoplay");
const seats = JSON.parse(one("#replay-seats").textContent ?? "");
/** @type {Map<number, Promise<Step[]>>} */
const fetched = new Map();

/**
 * @param {number} number
 * @returns {Promise<Step | null>}
 */
async function stepAt(number) {
  const start = number - (number % STEPS_AT_ONCE);
  const steps =
    fetched.get(start) ??
    request(`${one("#replay").dataset.steps}?start=${start}`).then(
      ({ html }) => JSON.parse(html).steps,
    );
  fetched.set(start, steps);
  try {
    return (await steps)[number - start];
  } catch {
    fetched.delete(start);
    return null;
  }
}

async function show() {
  const number = slider.valueAsNumber;
  const step = await stepAt(number);
  if (!step || number !== slider.valueAsNumber) return;
  // A corner deals the next hand at once, so the cards that made it are those of the step before.
  const cornered = step.happenings.some((happening) => happening.type === "corner");
  const { secrets } = (cornered && (await stepAt(number - 1))) || step;
  one("#floor").hidden = false;
  showRivals(step.view, seats, { hands: secrets.map(({ hand }) => hand.cards) });
  const news = step.happenings.map((happening) => describe(happening, seats, null));
  Object.assign(one("#news"), { textContent: news.join(" "), className: cornered ? "corner" : "" });
  one("#step-number").textContent = `${number}`;
}

/** @param {number} steps */
function move(steps) {
  slider.valueAsNumber += steps;
  show();
}

const playing = () => autoplay.getAttribute("aria-pressed") === "true";
on("input", "#step", show);
on("click", "[data-step]", (button) => move(Number(button.dataset.step)));
on("click", "#autoplay", () => autoplay.setAttribute("aria-pressed", `${!playing()}`));
setInterval(() => playing() && move(1), STEP_MS);
show();
if (document.getElementById("room"))
  (await import("../roundhouse/js/online/next-table.js")).followEvent();
