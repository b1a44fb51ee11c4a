/** Pans and zooms the map by mouse, touch and wheel, and tells taps from drags. */

import { board, STEP } from "./board.js";

/** @import {Point} from "./board.js" */

/**
 * @typedef {Point & {scale: number}} Shot The middle of the view, and pixels to a map unit.
 * @typedef {object} Handlers
 * @property {(point: Point) => void} tap
 * @property {(point: Point | null) => void} hover
 * @property {(point: Point) => boolean} grab Whether a drag from here traces, and does not pan.
 * @property {(point: Point) => void} trace
 * @property {(scale: number) => void} zoomed
 */

const CLOSEST = 70 / STEP;
const CLOSEST_FIT = 26 / STEP;
const DRAG_PIXELS = 7;
const MARGIN_PIXELS = 46;
const GLIDE_MS = 320;

export class Camera {
  /** @type {Shot} */
  shot = { x: 0, y: 0, scale: 0 };
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {"tap" | "pan" | "trace"} */
  #gesture = "tap";
  #size = { width: 0, height: 0 };
  #shownScale = 0;
  #gliding = 0;

  /**
   * @param {SVGSVGElement} map
   * @param {Handlers} handlers
   */
  constructor(map, handlers) {
    this.map = map;
    this.handlers = handlers;
    this.#measure();
    new ResizeObserver(() => this.#measure()).observe(map);
    map.addEventListener("pointerdown", (event) => this.#press(event));
    map.addEventListener("pointermove", (event) => this.#move(event));
    map.addEventListener("pointerup", (event) => this.#release(event));
    map.addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    map.addEventListener("pointerleave", () => handlers.hover(null));
    map.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  showAll() {
    this.#glide(this.#framing(board.posts, MARGIN_PIXELS / 2));
  }

  /** @param {number} factor */
  zoom(factor) {
    this.#glide({ ...this.shot, scale: this.shot.scale * factor });
  }

  /** @param {Point[]} points */
  frame(points) {
    this.#glide(this.#framing(points, MARGIN_PIXELS));
  }

  /**
   * Moves only if some of them are out of sight, and never closes in.
   * @param {Point[]} points
   */
  reveal(points) {
    const { x, y, scale } = this.shot;
    const [across, down] = [this.#size.width, this.#size.height].map((n) => (n / 2 - 14) / scale);
    if (this.#pointers.size) return;
    if (points.every((at) => Math.abs(at.x - x) < across && Math.abs(at.y - y) < down)) return;
    const framing = this.#framing(points, MARGIN_PIXELS, CLOSEST);
    this.#glide({ ...framing, scale: Math.min(framing.scale, scale) });
  }

  /**
   * @param {Point[]} points
   * @param {number} margin
   * @returns {Shot}
   */
  #framing(points, margin, closest = CLOSEST_FIT) {
    const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
    const [west, east] = [Math.min(...xs), Math.max(...xs)];
    const [north, south] = [Math.min(...ys), Math.max(...ys)];
    const { width, height } = this.#size;
    const fits = [(width - 2 * margin) / (east - west), (height - 1.4 * margin) / (south - north)];
    return { x: (west + east) / 2, y: (north + south) / 2, scale: Math.min(...fits, closest) };
  }

  #measure() {
    const { width, height } = this.map.getBoundingClientRect();
    if (!width || !height) return;
    this.#size = { width, height };
    this.#show(this.shot.scale ? this.shot : this.#framing(board.posts, MARGIN_PIXELS / 2));
  }

  /** @param {number} scale */
  #allowed(scale) {
    const [west, north, east, south] = board.scenery.bounds.map((n) => n * STEP);
    const whole = Math.min(this.#size.width / (east - west), this.#size.height / (south - north));
    return Math.min(Math.max(scale, whole), CLOSEST);
  }

  /** @param {Shot} wanted */
  #show(wanted) {
    const [west, north, east, south] = board.scenery.bounds.map((n) => n * STEP);
    const scale = this.#allowed(wanted.scale);
    const [width, height] = [this.#size.width / scale, this.#size.height / scale];
    const x = within(wanted.x, west, east, width);
    const y = within(wanted.y, north, south, height);
    this.shot = { x, y, scale };
    this.map.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
    if (scale === this.#shownScale) return;
    this.#shownScale = scale;
    this.map.style.setProperty("--pixel", `${1 / scale}`);
    this.handlers.zoomed(scale);
  }

  /** @param {Shot} to */
  #glide(to) {
    cancelAnimationFrame(this.#gliding);
    if (document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) {
      return this.#show(to);
    }
    const [from, began] = [this.shot, performance.now()];
    const step = () => {
      const done = Math.min((performance.now() - began) / GLIDE_MS, 1);
      const part = (/** @type {keyof Shot} */ key) =>
        from[key] + (to[key] - from[key]) * (1 - (1 - done) ** 3);
      this.#show({ x: part("x"), y: part("y"), scale: part("scale") });
      if (done < 1) this.#gliding = requestAnimationFrame(step);
    };
    this.#gliding = requestAnimationFrame(step);
  }

  /**
   * In pixels from the middle of the map.
   * @param {MouseEvent} event
   */
  #offset({ clientX, clientY }) {
    const { left, top, width, height } = this.map.getBoundingClientRect();
    return { x: clientX - left - width / 2, y: clientY - top - height / 2 };
  }

  /** @param {Point} offset */
  #onMap({ x, y }) {
    return { x: this.shot.x + x / this.shot.scale, y: this.shot.y + y / this.shot.scale };
  }

  /**
   * Puts what is under one offset under another.
   * @param {Point} from
   * @param {Point} to
   * @param {number} factor
   */
  #carry(from, to, factor) {
    cancelAnimationFrame(this.#gliding);
    const [held, scale] = [this.#onMap(from), this.#allowed(this.shot.scale * factor)];
    this.#show({ x: held.x - to.x / scale, y: held.y - to.y / scale, scale });
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button) return;
    this.map.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, this.#offset(event));
    this.#gesture = this.#pointers.size > 1 ? "pan" : "tap";
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [was, now] = [this.#pointers.get(event.pointerId), this.#offset(event)];
    if (!was) return this.handlers.hover(this.#onMap(now));
    if (this.#gesture === "tap") {
      if (Math.hypot(now.x - was.x, now.y - was.y) < DRAG_PIXELS) return;
      this.#gesture = this.handlers.grab(this.#onMap(was)) ? "trace" : "pan";
    }
    this.#pointers.set(event.pointerId, now);
    if (this.#gesture === "trace") return this.handlers.trace(this.#onMap(now));
    const other = [...this.#pointers.values()].find((pointer) => pointer !== now);
    if (!other) return this.#carry(was, now, 1);
    const [before, after] = [was, now].map((at) => ({
      x: (at.x + other.x) / 2,
      y: (at.y + other.y) / 2,
      span: Math.hypot(at.x - other.x, at.y - other.y) || 1,
    }));
    this.#carry(before, after, after.span / before.span);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!this.#pointers.delete(event.pointerId) || this.#gesture !== "tap") return;
    this.handlers.tap(this.#onMap(this.#offset(event)));
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    // A pinch on a trackpad arrives as small turns of the wheel with Control held.
    const turn = Math.max(-0.35, Math.min(pixels * (event.ctrlKey ? 0.01 : 0.002), 0.35));
    this.#carry(this.#offset(event), this.#offset(event), Math.exp(-turn));
  }
}

/**
 * The nearest middle that keeps a view of this length on the paper.
 * @param {number} middle
 * @param {number} low
 * @param {number} high
 * @param {number} length
 */
function within(middle, low, high, length) {
  if (length >= high - low) return (low + high) / 2;
  return Math.min(Math.max(middle, low + length / 2), high - length / 2);
}
