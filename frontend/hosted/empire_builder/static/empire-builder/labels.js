/** Cities' names and goods. They keep their size on screen, and as many show as have room. */

import { svg } from "../roundhouse/js/online/markup.js";
import { say } from "../roundhouse/js/online/words.js";
import { board, pointOf, STEP } from "./board.js";

/** @import {City} from "./board.js" */
/** @typedef {{left: number, top: number, width: number, height: number}} Box */

const RANK = ["major", "medium", "small"];
const LINE = 12;
const GOODS_FROM_STEP_PIXELS = 15;
const SMALL_CITIES_FROM_STEP_PIXELS = 8;

export class Labels {
  layer = svg("g", { class: "labels" });
  #laidOut = "";

  constructor() {
    this.labels = [...board.cities.values()].map((city) => {
      const { x, y } = pointOf(city.centre);
      const goods = city.goods.map((good) => say(good)).join(" · ");
      const [name, list] = [
        svg("text", { class: `${city.size}-city` }, say(city.name)),
        svg("text", {}, goods),
      ];
      list.setAttribute("class", "goods");
      const group = svg("g", { class: "on-screen" }, name, list);
      this.layer.append(svg("g", { transform: `translate(${x} ${y})` }, group));
      const widths = [
        breadth(say(city.name)) * (city.size === "major" ? 7.4 : 6.7),
        breadth(goods) * 5.2,
      ];
      return { city, group, name, list, widths };
    });
  }

  /**
   * @param {number} exactScale
   * @param {string[]} lit The cities whose names must show.
   */
  layOut(exactScale, lit) {
    // In steps, so that a smooth zoom does not lay them out on every frame.
    const scale = 1.08 ** Math.floor(Math.log(exactScale) / Math.log(1.08));
    if (`${scale}${lit}` === this.#laidOut) return;
    this.#laidOut = `${scale}${lit}`;
    const rank = (/** @type {City} */ city) =>
      lit.includes(city.name) ? -1 : RANK.indexOf(city.size);
    const marks = this.labels.map(({ city }) => markBox(city, scale));
    const westEdge = board.scenery.bounds[0] * STEP * scale;
    /** @type {Box[]} */
    const taken = [];
    for (const label of [...this.labels].sort((a, b) => rank(a.city) - rank(b.city))) {
      const { city, group, name, list, widths } = label;
      const mark = markBox(city, scale, rank(city) < 0);
      const lineCounts = city.goods.length && scale * STEP >= GOODS_FROM_STEP_PIXELS ? [2, 1] : [1];
      const boxes = lineCounts
        .flatMap((lines) => around(mark, Math.max(...widths.slice(0, lines)), lines * LINE))
        .map((box) => ({ ...box, left: Math.max(box.left, westEdge) }));
      const clearOf = (/** @type {Box[]} */ others) =>
        boxes.find((each) => !others.some((other) => overlap(each, other)));
      const tooFar = rank(city) === 2 && scale * STEP < SMALL_CITIES_FROM_STEP_PIXELS;
      const anyway = rank(city) < 1 && (clearOf(taken) ?? boxes[0]);
      const box = !tooFar && (clearOf([...taken, ...marks]) ?? anyway);
      group.classList.toggle("crowded", !box);
      group.classList.toggle("lit", rank(city) < 0);
      if (!box) continue;
      taken.push(box);
      list.classList.toggle("crowded", box.height === LINE);
      [name, list].forEach((text, line) => {
        const { x, y } = pointOf(city.centre);
        text.setAttribute("x", `${box.left + box.width / 2 - x * scale}`);
        text.setAttribute("y", `${box.top + (line + 0.82) * LINE - y * scale}`);
      });
    }
  }
}

/**
 * In Latin letters, of which a Chinese character is nearly two.
 * @param {string} text
 */
function breadth(text) {
  return text.length + 0.9 * (text.match(/\p{Script=Han}/gu)?.length ?? 0);
}

/**
 * @param {City} city
 * @param {number} scale
 * @returns {Box}
 */
function markBox({ centre, size }, scale, ringed = false) {
  const { x, y } = pointOf(centre);
  const radius = Math.max((size === "major" ? STEP + 3 : 7) * scale, ringed ? 11 : 0);
  return {
    left: x * scale - radius,
    top: y * scale - radius,
    width: 2 * radius,
    height: 2 * radius,
  };
}

/**
 * Below, above, to the right and to the left. A train stands above its milepost.
 * @param {Box} mark
 * @param {number} width
 * @param {number} height
 * @returns {Box[]}
 */
function around(mark, width, height) {
  const [left, top] = [mark.left + (mark.width - width) / 2, mark.top + (mark.height - height) / 2];
  return [
    { left, top: mark.top + mark.height + 1 },
    { left, top: mark.top - height - 1 },
    { left: mark.left + mark.width + 2, top },
    { left: mark.left - width - 2, top },
  ].map((corner) => ({ ...corner, width, height }));
}

/**
 * @param {Box} a
 * @param {Box} b
 */
function overlap(a, b) {
  const across = a.left < b.left + b.width && b.left < a.left + a.width;
  return across && a.top < b.top + b.height && b.top < a.top + a.height;
}
