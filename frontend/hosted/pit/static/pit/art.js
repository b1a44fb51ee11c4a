/** Pictures for the floor. The commodities' are symbols in templates/pit/art.html. */

import { svg } from "../roundhouse/js/online/markup.js";

/** @import {Offer} from "./view.js" */

/** @param {string} card */
export function picture(card) {
  const use = svg("use", { href: `#art-${card}` });
  return svg("svg", { "aria-hidden": "true", "data-card": card }, use);
}

/**
 * A silent trader's sign: an open palm, or the dark back of a hand.
 * @param {Offer} offer
 */
export function handSign({ count, palm }) {
  const skin = {
    fill: palm === "out" ? "#fffaf0" : "#22201b",
    stroke: "#22201b",
    "stroke-width": 1.6,
  };
  const fingers = [5, 2, 4, 9].map((top, i) => {
    const y = i < count ? top : 18;
    return svg("rect", { x: 7 + 6.6 * i, y, width: 6, height: 28 - y, rx: 3, ...skin });
  });
  const body = svg("path", { d: "M7 23h25.8v6q0 10-12.9 10T7 29z", ...skin });
  return svg("svg", { viewBox: "0 0 40 40", "aria-hidden": "true" }, ...fingers, body);
}
