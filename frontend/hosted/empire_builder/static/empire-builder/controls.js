/** What each button, key and tap on the map does to the plan. */

import { all, on, one } from "../roundhouse/js/dom.js";
import { toast } from "../roundhouse/js/page.js";
import { board, cityAt, nearestPost, pointOf, postsOn, STEP, sourcesOf } from "./board.js";
import { endGuide } from "./guide.js";
import { eventPlaces } from "./ledger.js";
import { GOAL } from "./plan.js";
import { HAND_SIZE, ownPlayer } from "./view.js";

/** @import {Table} from "./table.js" */
/** @import {Demand} from "./view.js" */

// With mileposts closer than this, a finger cannot pick one.
const DRAWING_STEP_PIXELS = 18;
const KEYS = { g: "#next-step", u: "#undo", h: "#hint" };

/**
 * @param {Table} table
 * @returns {Record<string, (value: any) => unknown>}
 */
function answers(table) {
  const { plan, map } = table;
  const me = () => ownPlayer(plan.frame.view);
  return {
    play: (actions) => table.play(actions),
    serve(/** @type {Demand} */ demand) {
      plan.serve(demand);
      table.showRoute();
    },
    head: (city) => table.headFor(city),
    way: (way) => Object.assign(plan, { way }),
    defer: () => Object.assign(plan, { deferRent: !plan.deferRent }),
    pen() {
      Object.assign(plan, { pen: plan.pen ? null : [], hint: null });
      const { at, track } = me();
      const railhead = board.edges[track[track.length - 1]]?.[0];
      const { camera } = map;
      if (!plan.pen || camera.shot.scale * STEP >= DRAWING_STEP_PIXELS) return;
      camera.frame([pointOf(at ?? railhead ?? nearestPost(camera.shot))]);
    },
    trace: (at) => plan.drawTo(at),
    rub: () => plan.pen?.pop(),
    clear() {
      if (plan.pen || plan.hint) plan.pen = plan.hint = null;
      else if (plan.job && plan.place !== null) plan.place = null;
      else plan.clear();
    },
    spare(card) {
      const others = plan.spare.filter((each) => each !== card);
      // Putting back one too many keeps the first again.
      const most = me().hand.length - HAND_SIZE;
      plan.spare = plan.spare.includes(card) ? others : [...others, card].slice(-most);
      plan.hint = null;
    },
    light(good) {
      plan.good = plan.good === good ? null : good;
      if (plan.good) map.camera.reveal(sourcesOf(good).map(({ centre }) => pointOf(centre)));
    },
    open: (seat) => Object.assign(table, { opened: table.opened === seat ? null : seat }),
    event: (card) => map.camera.frame(eventPlaces(plan.frame.view, card)),
    find() {
      const { at, track } = me();
      const places = at === null ? [...postsOn(track)] : [at];
      map.camera.frame(places.length ? places.map(pointOf) : board.posts);
    },
    hint: () => askForHint(table),
    discard: () => Object.assign(plan, { discarding: !plan.discarding }),
    borrow() {
      const field = /** @type {HTMLInputElement} */ (one("#loan"));
      if (field.reportValidity()) table.play([{ type: "borrow", amount: field.valueAsNumber }]);
    },
    guided: endGuide,
  };
}

/** @param {Table} table */
async function askForHint(table) {
  const { plan } = table;
  const asked = plan.frame.actions;
  const { answer, detail } = await plan.ask({ type: "hint" });
  if (detail) return toast(detail);
  if (asked !== plan.frame.actions && answer.action) return;
  const { demands, hand } = ownPlayer(plan.frame.view);
  const first = answer.tour?.stops[0];
  const demand = demands.find(({ card, good }) => card === first?.card && good === first.good);
  if (demand) plan.serve(demand, first.do === "load" ? first.city : undefined);
  if (answer.action?.cards) plan.spare = hand.filter((card) => !answer.action.cards.includes(card));
  Object.assign(plan, { hint: answer, pen: null });
  table.showRoute();
  table.draw();
}

/**
 * @param {Table} table
 * @param {number} at
 * @param {number} exact
 */
export function chooseOnMap(table, at, exact) {
  const { plan } = table;
  const city = cityAt(at);
  if (plan.frame.you === null) return;
  if (plan.pen) plan.drawTo(exact);
  else {
    // Within the major city where the train stands, it is the very milepost that is meant.
    const within = city === cityAt(ownPlayer(plan.frame.view).at) && city?.size === "major";
    plan.headFor(city && !within ? city.name : at);
    plan.tapped = at;
  }
  table.draw();
}

/**
 * @param {KeyboardEvent} event
 * @param {Table} table
 */
function press(event, table) {
  const { key, target, ctrlKey, metaKey, altKey, repeat } = event;
  const typing = target instanceof Element && target.matches("input, select, textarea, dialog *");
  if (typing || ctrlKey || metaKey || altKey || repeat) return;
  const letter = key.toLowerCase();
  if (letter in KEYS) all(KEYS[/** @type {keyof KEYS} */ (letter)])[0]?.click();
  else if (letter === "e") all("#end-turn, #next-step").at(-1)?.click();
  else if (letter === "c") one("#destination").focus();
  else if (key === "Escape") all("[data-do=clear]")[0]?.click();
  else if (/^[1-9]$/.test(key)) all(".demand")[Number(key) - 1]?.click();
  else return;
  event.preventDefault();
  table.draw();
}

/** @param {Table} table */
export function listen(table) {
  const known = answers(table);
  on("click", "#railway [data-do]", (button, event) => {
    // By the second click of a double click, the button may offer something else.
    const again = event.detail > 1 && button.dataset.do === "play" && button.id !== "undo";
    if (again || button.getAttribute("aria-disabled")) return;
    known[button.dataset.do ?? ""](JSON.parse(button.dataset.value ?? "null"));
    table.draw();
  });
  on("change", "#destination", (select) => {
    const { value } = /** @type {HTMLSelectElement} */ (select);
    if (value === GOAL || board.cities.has(value)) table.headFor(value);
    else table.plan.clear();
    table.draw();
  });
  on("keydown", "#destination", (_select, event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    one("#next-step").focus();
  });
  document.addEventListener("keydown", (event) => press(event, table));
}
