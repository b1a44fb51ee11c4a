/** A player's page. Its socket sends each part that changes; see frontend/events/phone/socket.py. */

import { catchUp, catchUpSoon } from "../catch-up.js";
import { ownChance } from "../chances.js";
import { one, parse } from "../dom.js";
import { onSettled } from "../outbox/queue.js";
import { pageVersion, redraw, refresh, stopRetrying } from "../page.js";
import { enterMovesDown } from "../result-keys.js";
import { follow } from "../room.js";

let place = one(".ticket").dataset.place;

/** @param {import("../frames.js").Phone} frame */
function show(frame) {
  if (frame.version < pageVersion()) return;
  // The page's version stays the one that it was fetched at, which is all that it has in full.
  redraw(parse(`<div id="parts" data-version="${pageVersion()}">${frame.parts}</div>`));
  if (frame.fetch === "now") catchUp(frame);
  else if (frame.fetch) catchUpSoon(frame, 3000);
}

/**
 * The server answers with whatever is newer, so nothing that was missed meanwhile matters.
 * @param {number | null} version
 */
function sayShown(version) {
  return socket.send({ type: "shown", player: Number(one("#page").dataset.player), version });
}

function isDrawnByAGame() {
  return "fetched" in one("#own").dataset;
}

function opened() {
  // Otherwise a whole hall would fetch its pages as the server came back.
  if (!isDrawnByAGame()) stopRetrying();
  sayShown(pageVersion());
}

enterMovesDown();
const socket = follow({ phone: show, ...ownChance() }, { path: "me/", opened });
document.addEventListener("fetched", () => sayShown(pageVersion()));
// A form that has been sent is drawn again, even if nothing has changed.
onSettled(() => (isDrawnByAGame() || !sayShown(null)) && refresh());
// The page is long, and a new table is announced at its top.
document.addEventListener("refreshed", () => {
  const before = place;
  place = one(".ticket").dataset.place;
  if (place !== before && !document.querySelector("form[data-keep]")) window.scrollTo(0, 0);
});
