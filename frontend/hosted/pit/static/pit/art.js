/** Pictures for the floor. The commodities' are symbols in templates/pit/art.html. */

/** @import {Offer} from "./view.js" */

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Element[]} children
 */
function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, `${value}`);
  node.append(...children);
  return node;
}

/** @param {string} card */
export function picture(card) {
  const use = shape("use", { href: `#art-${card}` });
  return shape("svg", { "aria-hidden": "true", "data-card": card }, use);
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
    return shape("rect", { x: 7 + 6.6 * i, y, width: 6, height: 28 - y, rx: 3, ...skin });
  });
  const body = shape("path", { d: "M7 23h25.8v6q0 10-12.9 10T7 29z", ...skin });
  return shape("svg", { viewBox: "0 0 40 40", "aria-hidden": "true" }, ...fingers, body);
}
