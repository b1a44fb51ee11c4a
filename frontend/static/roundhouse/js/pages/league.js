/** A league's pages stay current. Frames say when, and the server draws what this viewer may see. */

import { all, arrange, on, one } from "../dom.js";
import { refresh } from "../page.js";
import { connect } from "../socket.js";

// Each page waits its own time, so that a crowd does not all ask at once.
const WITHIN_MS = 800;
const RETRY_MS = 3000;

let newest = 0;
let timer = 0;
let orders = rowOrders();

function rowOrders() {
  return new Map(all("[data-slides]").map((list) => [list.id, all(":scope > *", list)]));
}

/** @param {number} wait */
function catchUp(wait) {
  if (timer || newest <= Number(one("#page").dataset.edition)) return;
  timer = window.setTimeout(
    async () => {
      await refresh();
      timer = 0;
      catchUp(RETRY_MS);
    },
    wait * (0.5 + Math.random() / 2),
  );
}

/** A refresh has put the rows in their new order. They go back, unseen, to slide there. */
function slideRows() {
  const [before, focused] = [orders, document.activeElement];
  orders = rowOrders();
  for (const [id, rows] of orders) {
    const list = one(`#${id}`);
    const stayed = (before.get(id) ?? []).filter((row) => rows.includes(row));
    if (stayed.every((row, index) => row === rows[index])) continue;
    list.replaceChildren(...stayed);
    arrange(list, rows);
  }
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
}

/** Until the club has a time zone, the server's today may be one that leaves out tonight's plays. */
function startToday() {
  const day = document.querySelector("[data-starts-today] [name=starts_on]");
  if (!(day instanceof HTMLInputElement) || day.value !== day.defaultValue) return;
  const now = new Date();
  day.valueAsNumber = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate());
}

startToday();
document.addEventListener("refreshed", startToday);
connect(one("#connection").dataset.socket ?? "", (frame) => {
  newest = Math.max(newest, frame.version ?? 0);
  catchUp(WITHIN_MS);
});
document.addEventListener("refreshed", slideRows);
// Picking with a pointer is a decision. Arrow keys are only looking, and have the button.
let pointing = false;
on("pointerdown", ".filters select", () => {
  pointing = true;
});
on("keydown", ".filters select", () => {
  pointing = false;
});
on("change", ".filters select", (select) => pointing && select.closest("form")?.requestSubmit());
