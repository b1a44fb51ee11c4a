/** An online table of Empire Builder. The lobby and the orders below it are the server's HTML. */

import { one } from "../roundhouse/js/dom.js";
import { joinTurnTable } from "../roundhouse/js/online/turn-socket.js";
import { refresh, toast } from "../roundhouse/js/page.js";
import { loadBoard } from "./board.js";
import { Table } from "./table.js";

/** @import {Frame} from "./view.js" */

const key = one("#page").dataset.match ?? "";
const boardLoaded = loadBoard(one("#railway").dataset.map ?? "");
let seat = one("#page").dataset.seat;
let socket = joinTurnTable(key, receive);
/** @type {Table | undefined} */
let table;
let around = "";
let ready = false;
/** @type {Frame | undefined} */
let latest;

/** @param {Frame} frame */
function receive(frame) {
  latest = frame;
  if (!ready && frame.status !== "waiting") return;
  // A lobby's frames have no view.
  const now = JSON.stringify([frame.status, frame.calling, frame.seats, frame.view?.time_called]);
  if (now !== around) refresh();
  around = now;
  if (frame.status === "waiting") return;
  if (table) return table.see(frame);
  document.getElementById("loading")?.remove();
  table = new Table(key, frame, socket);
  // A phone has no room to spare for the site's header.
  window.scrollTo(0, innerWidth < 700 ? one(".site").offsetHeight : 0);
}

document.addEventListener("refreshed", () => {
  if (one("#page").dataset.seat === seat) return;
  // Taking a seat makes a spectator's socket the wrong one.
  if (table) return location.reload();
  seat = one("#page").dataset.seat;
  socket.leave();
  socket = joinTurnTable(key, receive);
});
if (document.getElementById("room")) {
  import("../roundhouse/js/online/next-table.js").then(({ followEvent }) => followEvent());
  // The top of the page, where they appear, may be scrolled out of sight.
  const announcements = one("#announcements");
  const repeat = () => {
    const lines = [...announcements.children].map((line) => line.textContent);
    if (lines.length) toast(lines.join(" · "));
  };
  new MutationObserver(repeat).observe(announcements, { childList: true });
}
await boardLoaded;
ready = true;
if (latest) receive(latest);
