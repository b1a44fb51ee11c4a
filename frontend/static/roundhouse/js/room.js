/** What every live page shows: the clock and the announcements. */

import { changed } from "./changes.js";
import { all, element, one } from "./dom.js";
import { connect } from "./socket.js";

/** @import {Clock, Handlers, Room} from "./frames.js" */

const initial = JSON.parse(one("#room").textContent ?? "");
/** @type {Room} */
let room = initial;
/** Phones' clocks can be minutes out, so all of them count by the server's. */
let serverAhead = initial.now - Date.now();

let viewers = 1;

/** How many pages follow this event on the same server process. */
export function crowdSize() {
  return viewers;
}

export function serverNow() {
  return Date.now() + serverAhead;
}

/** @type {Record<string, (frame: any) => void>} */
const gamesHandlers = {};

/**
 * For a game's own types of frame. Call it before the page's script calls `follow`.
 * @param {Record<string, (frame: any) => void>} handlers
 */
export function alsoFollow(handlers) {
  Object.assign(gamesHandlers, handlers);
}

/**
 * Asks for only the types of frame that have a handler. Each handler is given whole frames.
 * @param {Handlers} own
 * @param {{path?: string, opened?: () => void}} socket For another socket below the event's own.
 */
export function follow(own, { path = "", opened } = {}) {
  const handlers = { ...gamesHandlers, ...own };
  /** @type {Record<string, any>} */
  const latest = {};

  /** @param {any} frame */
  function receive(frame) {
    const { type, version } = frame;
    if (type === "time") {
      serverAhead = frame.now - Date.now();
      viewers = frame.viewers;
    } else if (type === "changes") {
      for (const [kind, change] of Object.entries(frame.changes)) {
        receive({ ...changed(latest[kind], change), type: kind, version });
      }
    } else {
      latest[type] = frame;
      if (type === "room") showRoom(frame);
      handlers[/** @type {keyof Handlers} */ (type)]?.(frame);
    }
  }

  const types = [...new Set(["room", ...Object.keys(handlers)])].filter((type) => type !== "phone");
  const address = `${one("#connection").dataset.socket}${path}?frames=${types}&changes=1`;
  tick();
  setInterval(tick, 250);
  document.addEventListener("refreshed", tick);
  return connect(address, receive, opened);
}

/** @param {Room} frame */
function showRoom(frame) {
  if (JSON.stringify(frame.announcements) !== JSON.stringify(room.announcements)) {
    const lines = frame.announcements.map(({ text }) => element("p", "announcement", text));
    one("#announcements").replaceChildren(...lines);
  }
  room = frame;
  tick();
}

export function tick() {
  for (const display of all("[data-clock]")) {
    const clock = display.dataset.round ? room.clocks[display.dataset.round] : room.clock;
    display.hidden = !clock;
    if (clock) showClock(display, clock);
  }
  for (const tag of all("[data-shown-from]")) {
    tag.hidden = serverNow() < Date.parse(tag.dataset.shownFrom ?? "");
  }
}

/**
 * @param {HTMLElement} display Its `data-clock` is the table's extra time, in seconds.
 * @param {Clock} clock
 */
function showClock(display, { started, left_ms, running_since }) {
  const elapsed = running_since ? Math.max(0, serverNow() - running_since) : 0;
  const seconds = Math.ceil((left_ms - elapsed) / 1000) + Number(display.dataset.clock);
  const { over = "", paused = "" } = display.dataset;
  const note = started && !running_since ? paused : seconds <= 0 ? over : "";
  const minutes = Math.floor(Math.abs(seconds) / 60);
  const time = `${seconds < 0 ? "+" : ""}${minutes}:${String(Math.abs(seconds) % 60).padStart(2, "0")}`;
  if (display.textContent === time + note) return;
  display.classList.toggle("over", seconds <= 0);
  display.replaceChildren(time, ...(note ? [element("small", "", note)] : []));
}
