/** Refreshing a page that the event has moved on from. */

import { pageVersion, refresh } from "./page.js";

let timer = 0;

/** @param {{version: number}} frame */
export function catchUp({ version }) {
  if (version > pageVersion()) refresh();
}

/**
 * For pages that a crowd has open: each waits its own time, so that they do not all ask at once.
 * @param {{version: number}} frame
 * @param {number} withinMs
 */
export function catchUpSoon({ version }, withinMs) {
  if (timer || version <= pageVersion()) return;
  const ask = () => {
    timer = 0;
    refresh();
  };
  timer = window.setTimeout(ask, withinMs * (0.2 + 0.8 * Math.random()));
}

/** A due switch and the move itself cannot wait. */
export function catchUpOnSwitches() {
  let seen = "";
  return (/** @type {import("./frames.js").Switching} */ frame) => {
    const now = `${frame.status} ${frame.round}`;
    if (now !== seen) catchUp(frame);
    seen = now;
  };
}
