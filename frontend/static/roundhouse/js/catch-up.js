/** Refreshing a page that the event has moved on from. */

import { pageVersion, refresh, refreshChanges } from "./page.js";
import { crowdSize } from "./room.js";

// Past this many viewers, each waits longer in proportion, so the server's work stays the same.
const SMALL_CROWD = 25;
const SHORTEST_REST_MS = 1500;
const LONGEST_REST_MS = 4000;
let newest = 0;
let timer = 0;
let timerWithinMs = 0;
let steadying = false;

/** @param {{version: number}} frame */
export function catchUp({ version }) {
  if (version > pageVersion()) refresh();
}

/**
 * At once, but with a rest after each time: while results pour in, asking without a pause would
 * hold up the very results that the desk is showing.
 * @param {{version: number}} frame
 */
export async function catchUpSteadily({ version }) {
  newest = version;
  if (steadying || version <= pageVersion()) return;
  steadying = true;
  const began = performance.now();
  await refreshChanges();
  const took = performance.now() - began;
  const rest = Math.min(Math.max(2 * took, SHORTEST_REST_MS), LONGEST_REST_MS);
  window.setTimeout(() => {
    steadying = false;
    if (newest > version) catchUpSteadily({ version: newest });
  }, rest);
}

/**
 * For pages that a crowd has open: each waits its own time, so that they do not all ask at once.
 * What is more urgent does not wait behind what is less so.
 * @param {{version: number}} frame
 * @param {number} withinMs
 */
export function catchUpSoon({ version }, withinMs) {
  newest = version;
  if ((timer && timerWithinMs <= withinMs) || version <= pageVersion()) return;
  window.clearTimeout(timer);
  timerWithinMs = withinMs;
  const ask = () => {
    timer = 0;
    catchUpIfSeen();
  };
  const longest = withinMs * Math.max(1, crowdSize() / SMALL_CROWD);
  timer = window.setTimeout(ask, withinMs * 0.2 + longest * 0.8 * Math.random());
}

/** A phone in a pocket waits until it is taken out. */
function catchUpIfSeen() {
  if (!document.hidden) catchUp({ version: newest });
}
document.addEventListener("visibilitychange", catchUpIfSeen);
