/** The map, and all that a game puts on it: crayon track, trains, events and a player's plans. */

import { on, one } from "../roundhouse/js/dom.js";
import { patch, svg } from "../roundhouse/js/online/markup.js";
import {
  board,
  distance,
  least,
  nearestCity,
  nearestPost,
  pointOf,
  STEP,
  sectionsOf,
} from "./board.js";
import { Camera } from "./camera.js";
import { Labels } from "./labels.js";
import { cities, hexagon, landAndWater, mileposts, outlinePath } from "./scenery.js";

/** @import {Place, Point, Section} from "./board.js" */
/** @import {Effect, Player, View} from "./view.js" */

/**
 * @typedef {object} Sketch What a player is considering.
 * @property {string[]} [sources]
 * @property {string} [wanted] The city that pays.
 * @property {Place | null} [target]
 * @property {Section[]} [later] Track to build.
 * @property {Section[]} [now] The part of it to build this turn.
 * @property {number[][]} [run] The mileposts of each turn, beginning where that turn starts.
 * @typedef {object} Handlers
 * @property {(at: number, exact: number) => void} choose `at` favours cities; `exact` does not.
 * @property {(at: number) => string} describe
 * @property {(at: number) => boolean} [grab]
 * @property {(at: number) => void} [trace]
 */

const CITY_REACH_PIXELS = 18;
const MS_A_MILEPOST = 55;
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const LOCOMOTIVE = "M-13-10h10v6h6v-5h5v5h1q3 0 3 3v3l3 4h-27v-13h-1z";

export class RailMap {
  #labels = new Labels();
  #areas = svg("g");
  #track = svg("g");
  #plans = svg("g", { id: "sketch" });
  #pins = svg("g");
  #trains = svg("g");
  #cursor = svg("g");
  /** @type {string[]} */
  #lit = [];
  /** @type {number | null} */
  #cursorAt = null;
  /** @type {{view: View, singledOut: number | null} | undefined} */
  #shown;

  /** @param {Handlers} handlers */
  constructor(handlers) {
    const map = /** @type {SVGSVGElement} */ (document.querySelector("#map"));
    map.append(landAndWater(), this.#areas, mileposts(), this.#track, this.#plans, cities());
    map.append(this.#pins, this.#labels.layer, this.#trains, this.#cursor);
    this.handlers = handlers;
    this.camera = new Camera(map, {
      tap: (point) => this.#tap(point),
      hover: (point) => this.#point(point && this.#near(point)),
      grab: (point) => handlers.grab?.(nearestPost(point)) ?? false,
      trace: (point) => handlers.trace?.(nearestPost(point)),
      zoomed: (scale) => {
        map.classList.toggle("far", scale * STEP < 9);
        this.#labels.layOut(scale, this.#lit);
      },
    });
    map.addEventListener("keydown", (event) => this.#press(event));
    map.addEventListener("blur", () => this.#point(null));
    on("click", "[data-zoom]", (button) => this.#useTool(button));
  }

  /**
   * @param {View} view
   * @param {number | null} singledOut A seat whose track stands out.
   */
  show(view, singledOut = null) {
    if (view === this.#shown?.view && singledOut === this.#shown.singledOut) return;
    this.#shown = { view, singledOut };
    const struck = view.effects.filter(({ kind }) => kind === "rail_strike").map((e) => e.drawer);
    patch(this.#areas, ...view.effects.map(shading));
    patch(
      this.#track,
      ...view.players.map((player, seat) => {
        const faded = singledOut === null ? struck.includes(seat) : singledOut !== seat;
        return crayon(player, faded);
      }),
    );
    patch(this.#trains, ...view.players.map((_, seat) => train(view, seat)));
    this.home = view.players[view.seat ?? view.turn.seat].at;
  }

  /**
   * @param {Sketch} sketch
   * @param {string} colour
   */
  sketch({ sources = [], wanted, target, later = [], now = [], run = [] }, colour) {
    const line = (/** @type {string} */ kind, /** @type {Section[]} */ sections) =>
      sections.length > 0 && svg("path", { class: kind, d: sections.map(stroke).join("") });
    const [first = [], ...rest] = run.map(sectionsOf);
    this.#plans.setAttribute("class", colour);
    patch(
      this.#plans,
      line("run later", rest.flat()),
      line("run", first),
      line("build-ground", now),
      line("build later", later),
      line("build", now),
    );
    const stops = run.length > 1 ? run.map((path) => path[path.length - 1]) : [];
    patch(
      this.#pins,
      ...sources.map((name) => ring(name, "source")),
      wanted && ring(wanted, "wanted"),
      target != null && ring(target, "target"),
      ...stops.slice(0, -1).map((at, turn) => turnMark(at, turn + 1)),
    );
    this.#lit = [...sources, wanted, target].filter((name) => typeof name === "string");
    this.#labels.layOut(this.camera.shot.scale, this.#lit);
  }

  /**
   * In place of a sketch.
   * @param {Record<string, Section[]>} lines By class, the lowest first.
   * @param {string[]} stops
   */
  compare(lines, stops) {
    this.sketch({ sources: stops }, "");
    const paths = Object.entries(lines).map(([kind, sections]) =>
      svg("path", { class: kind, d: sections.map(stroke).join("") }),
    );
    patch(this.#plans, ...paths);
  }

  /**
   * Runs a train along the path that it has just taken.
   * @param {number} seat
   * @param {number[]} path
   */
  animate(seat, path) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const places = path
      .map(pointOf)
      .map(({ x, y }) => ({ transform: `translate(${x}px, ${y}px)` }));
    this.#trains.children[seat].animate(places, Math.min(path.length * MS_A_MILEPOST, 600));
  }

  /**
   * A finger is wider than a small city.
   * @param {Point} point
   */
  #near(point) {
    const { centre } = nearestCity(point);
    const reach = Math.min(CITY_REACH_PIXELS / this.camera.shot.scale, 3 * STEP);
    const [exact, closeUp] = [nearestPost(point), this.camera.shot.scale * STEP > 30];
    if (distance(pointOf(exact), point) > 2 * STEP) return null;
    const drawn = !closeUp && !pointOf(exact).city && distance(pointOf(centre), point) < reach;
    return drawn ? centre : exact;
  }

  /** @param {Point} point */
  #tap(point) {
    const at = this.#near(point);
    if (at === null) return;
    this.handlers.choose(at, nearestPost(point));
    one("#map-note").textContent = this.handlers.describe(at);
  }

  /** @param {number | null} at */
  #point(at) {
    if (at === this.#cursorAt) return;
    this.#cursorAt = at;
    patch(this.#cursor, at !== null && pin(at, svg("circle", { class: "cursor", r: 8 })));
    one("#map-note").textContent = at === null ? "" : this.handlers.describe(at);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const at = this.#cursorAt ?? this.home ?? nearestPost(this.camera.shot);
    const heading = ARROWS[/** @type {keyof ARROWS} */ (event.key)];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (heading) {
      const next = neighbourToward(at, heading);
      this.#point(next);
      this.camera.reveal([pointOf(next)]);
    } else if (["Enter", " "].includes(event.key)) this.handlers.choose(at, at);
    else if (["+", "=", "-"].includes(event.key))
      this.camera.zoom(event.key === "-" ? 1 / 1.5 : 1.5);
    else return;
    event.preventDefault();
  }

  /** @param {HTMLElement} button */
  #useTool(button) {
    const tool = button.dataset.zoom;
    if (tool === "all") this.camera.showAll();
    else if (tool !== "tall") this.camera.zoom(tool === "in" ? 1.6 : 1 / 1.6);
    else button.setAttribute("aria-pressed", `${one("#railway").classList.toggle("tall-map")}`);
  }
}

/**
 * Sideways is a zigzag, so that the cursor keeps to its latitude. It can cross water.
 * @param {number} at
 * @param {number[]} heading
 */
function neighbourToward(at, [east, south]) {
  const from = pointOf(at);
  const zigzag = east * east * (from.y % STEP ? -0.5 : 0.5);
  const aim = { x: from.x + east * STEP, y: from.y + (south + zigzag) * STEP };
  const ahead = [...board.posts.keys()].filter((other) => {
    const { x, y } = pointOf(other);
    return (x - from.x) * east + (y - from.y) * south > 1;
  });
  return least(ahead, (other) => distance(pointOf(other), aim)) ?? at;
}

/**
 * A line that wavers a little, in the same way whichever end it is drawn from.
 * @param {Section} section
 */
function stroke([a, b]) {
  const [from, to] = [pointOf(a), pointOf(b)];
  const waver = (/** @type {number} */ seed) => (((a + b) * seed + a * b) % 7) * 0.5 - 1.5;
  const [x, y] = [(from.x + to.x) / 2 + waver(3), (from.y + to.y) / 2 + waver(5)];
  return `M${from.x} ${from.y}Q${x.toFixed(1)} ${y.toFixed(1)} ${to.x} ${to.y}`;
}

/**
 * Each colour has a grain of its own, for those who cannot tell the colours apart.
 * @param {Player} player
 * @param {boolean} faded
 */
function crayon({ colour, track, reserved }, faded) {
  const path = (/** @type {number[]} */ edges) => edges.map((e) => stroke(board.edges[e])).join("");
  const d = path(track);
  return svg(
    "g",
    { class: `track ${colour}${faded ? " faded" : ""}` },
    svg("path", { class: "wax", d }),
    svg("path", { class: "grain", d }),
    svg("path", { class: "erased", d: path(reserved.map(({ edge }) => edge)) }),
  );
}

/** @param {Effect} effect */
function shading({ kind, area, river }) {
  const flooded = board.scenery.rivers.filter(({ name }) => name === river);
  if (river) return svg("path", { class: "flood", d: outlinePath(flooded.map((r) => r.points)) });
  const cells = area.map((at) => hexagon(pointOf(at), STEP / Math.sqrt(3) + 0.1, 0.5));
  return svg("path", { class: `area ${kind}`, d: cells.join("") });
}

/**
 * @param {Place} place
 * @param {Element[]} parts Drawn in pixels, at any zoom.
 */
function pin(place, ...parts) {
  const { x, y } = pointOf(place);
  const sized = svg("g", { class: "on-screen" }, ...parts);
  return svg("g", { transform: `translate(${x} ${y})` }, sized);
}

/**
 * @param {Place} place
 * @param {"source" | "wanted" | "target"} kind
 */
function ring(place, kind) {
  const shapes = {
    source: "M-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0",
    wanted: "M0-13L13 0L0 13L-13 0Z",
    target: "M-15-7v-8h8M7-15h8v8M15 7v8h-8M-7 15h-8v-8",
  };
  const outline = (/** @type {string} */ name) => svg("path", { class: name, d: shapes[kind] });
  return pin(place, outline("halo"), outline(kind));
}

/**
 * @param {number} at
 * @param {number} turn
 */
function turnMark(at, turn) {
  const number = svg("text", { class: "turn-number", y: 3.5 }, `${turn}`);
  return pin(at, svg("circle", { class: "turn-mark", r: 7.5 }), number);
}

/**
 * @param {View} view
 * @param {number} seat
 */
function train({ players, seat: viewer }, seat) {
  const { at, came_from, colour } = players[seat];
  if (at === null) return svg("g");
  const [here, behind] = [pointOf(at), pointOf(came_from ?? at)];
  const facing = here.x < behind.x ? -1 : 1;
  const queue = players.slice(0, seat).filter((other) => other.at === at).length;
  const wheels = [-7, 2, 9].map((cx) => svg("circle", { cx, cy: 6.5, r: cx < 0 ? 3.6 : 2.8 }));
  const heading = (Math.atan2(here.y - behind.y, here.x - behind.x) * 180) / Math.PI;
  return pin(
    at,
    svg(
      "g",
      { class: `train ${colour}` },
      seat === viewer && svg("circle", { class: "own-train", cy: -10, r: 20 }),
      came_from !== null &&
        svg("path", { d: "M15 0L3-5L6 0L3 5Z", transform: `rotate(${heading})` }),
      svg(
        "g",
        { transform: `translate(${queue * 9} ${-13 - queue * 9})` },
        svg("g", { transform: `scale(${facing} 1)` }, svg("path", { d: LOCOMOTIVE }), ...wheels),
        svg("text", { x: -7.5 * facing, y: 0.5 }, `${seat + 1}`),
      ),
    ),
  );
}
