/** What is printed on the paper: land and water, mileposts and cities. */

import { svg } from "../roundhouse/js/online/markup.js";
import { say } from "../roundhouse/js/online/words.js";
import { board, distance, least, nearestCity, pointOf, STEP } from "./board.js";

/** @import {City, Outline, Point} from "./board.js" */

/** @param {Outline[]} lines */
export function outlinePath(lines) {
  const point = (/** @type {number[]} */ at) => at.map((n) => (n * STEP).toFixed(1)).join(" ");
  return lines.map((line) => `M${line.map(point).join("L")}`).join("");
}

/**
 * @param {Point} centre
 * @param {number} radius
 * @param {number} turn In sixths of a circle, clockwise from a corner at the top.
 */
export function hexagon({ x, y }, radius, turn = 0) {
  const corners = [0, 1, 2, 3, 4, 5].map((corner) => {
    const angle = ((corner + turn) * Math.PI) / 3;
    return `${(x + radius * Math.sin(angle)).toFixed(1)} ${(y - radius * Math.cos(angle)).toFixed(1)}`;
  });
  return `M${corners.join("L")}Z`;
}

export function landAndWater() {
  const { land, lakes, borders, narrows, rivers, bounds } = board.scenery;
  const [west, north, east, south] = bounds.map((n) => n * STEP);
  const sheet = { x: west, y: north, width: east - west, height: south - north };
  const path = (/** @type {string} */ kind, /** @type {Outline[]} */ lines) =>
    svg("path", { class: kind, d: outlinePath(lines) });
  return svg(
    "g",
    {},
    svg("rect", { class: "sea", ...sheet }),
    path("land", land),
    path("lake", lakes),
    path("border", borders),
    path("narrows", narrows),
    ...rivers.map(({ points }) => path("river", [points])),
    ...rivers.map(riverName),
    svg("rect", { class: "neatline", ...sheet }),
  );
}

/** @param {{name: string, points: Outline}} river */
function riverName({ name, points }) {
  const fifth = Math.floor(points.length / 5);
  const middle = points.slice(fifth, -fifth).map(([x, y]) => ({ x: x * STEP, y: y * STEP }));
  const { x, y } = least(middle, (at) => -distance(at, pointOf(nearestCity(at).centre)));
  return svg("text", { class: "river-name", x, y: y - 5 }, say(name));
}

export function mileposts() {
  const marks = (/** @type {string} */ kind, /** @type {string} */ shape) => {
    const posts = board.posts.filter(({ terrain }) => terrain === kind);
    return svg("path", { class: kind, d: posts.map(({ x, y }) => `M${x} ${y}${shape}`).join("") });
  };
  return svg("g", {}, marks("clear", "h0.01"), marks("mountain", "m-4.6 3.2l4.6-8l4.6 8z"));
}

export function cities() {
  return svg("g", {}, ...[...board.cities.values()].map(cityMark));
}

/** @param {City} city */
function cityMark({ name, size, centre, mileposts: own }) {
  const { x, y } = pointOf(centre);
  const named = { class: `city ${size}-city`, "data-city": name };
  if (size === "small") return svg("circle", { ...named, cx: x, cy: y, r: 6.2 });
  if (size === "medium")
    return svg("rect", { ...named, x: x - 6.2, y: y - 6.2, width: 12.4, height: 12.4 });
  const dots = own.map((at) => `M${pointOf(at).x} ${pointOf(at).y}h0.01`).join("");
  return svg(
    "g",
    {},
    svg("path", { ...named, d: hexagon({ x, y }, STEP + 3) }),
    svg("path", { class: "city-posts", d: dots }),
  );
}
