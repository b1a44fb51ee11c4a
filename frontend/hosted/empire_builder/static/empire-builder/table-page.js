/** An online table of Empire Builder. */

import { one } from "../roundhouse/js/dom.js";
import { openTurnTable } from "../roundhouse/js/online/turn-table.js";
import { toast } from "../roundhouse/js/page.js";
import { loadBoard } from "./board.js";
import { Table } from "./table.js";

const socket = openTurnTable(show, loadBoard(one("#railway").dataset.map ?? ""));
/** @type {Table | undefined} */
let table;

/** @param {import("./view.js").Frame} frame */
function show(frame) {
  if (table) return table.see(frame);
  document.getElementById("loading")?.remove();
  table = new Table(one("#page").dataset.match ?? "", frame, socket());
  // A phone has no room to spare for the site's header.
  window.scrollTo(0, innerWidth < 700 ? one(".site").offsetHeight : 0);
}

if (document.getElementById("room")) {
  // The top of the page, where they appear, may be scrolled out of sight.
  const announcements = one("#announcements");
  const repeat = () => {
    const lines = [...announcements.children].map((line) => line.textContent);
    if (lines.length) toast(lines.join(" · "));
  };
  new MutationObserver(repeat).observe(announcements, { childList: true });
}
