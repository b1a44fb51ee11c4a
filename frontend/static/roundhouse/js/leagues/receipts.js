/** The plays that this phone has logged in the last hour, each with its Undo. */

import { all, fromTemplate, on, one } from "../dom.js";
import { add, find, items, onChange } from "../outbox/queue.js";
import { form } from "./play-form.js";

/** @import {Item} from "../outbox/queue.js" */

let drawn = "";

/** @param {(play: Item) => void} undone Called when Undo is pressed. */
export function showReceipts(undone) {
  on("click", "[data-undo]", (button) => {
    const play = find(button.closest("[data-key]")?.getAttribute("data-key") ?? "");
    if (!play) return;
    const { takeBack = "", takeBackSubject = "" } = form.dataset;
    const about = { page: play.page, formId: "", subject: takeBackSubject, summary: play.summary };
    add({ ...about, url: takeBack, fields: [["client_id", play.id]] });
    undone(play);
  });
  onChange(draw);
  draw();
}

function draw() {
  const here = items().filter(({ page }) => page === location.pathname);
  const plays = here.filter(({ formId, state }) => formId === form.id && state === "done");
  const receipts = plays.reverse().map((play) => {
    const { status, note = "", theirs = false } = JSON.parse(play.reply ?? "");
    const undo = here.find((item) => new URLSearchParams(item.fields).get("client_id") === play.id);
    const undoing = undo && undo.state !== "refused";
    const state = undoing ? (undo.state === "done" ? "removed" : "removing") : status;
    return { id: play.id, summary: play.summary, state, note: undoing ? "" : note, theirs };
  });
  if (drawn === JSON.stringify(receipts)) return;
  drawn = JSON.stringify(receipts);
  const cards = receipts.map(card);
  one("#receipts").replaceChildren(...cards.slice(0, 1));
  one("#earlier-receipts > div").replaceChildren(...cards.slice(1));
  one("#earlier-receipts").hidden = cards.length < 2;
}

/** @param {{id: string, summary: string, state: string, note: string, theirs: boolean}} receipt */
function card({ id, summary, state, note, theirs }) {
  const shown = fromTemplate("receipt");
  shown.dataset.key = id;
  shown.classList.toggle("good", state === "counted" || state === "pending");
  for (const part of all("[data-when]", shown)) {
    part.hidden = !part.dataset.when?.split(" ").includes(state);
  }
  if (theirs) one("[data-undo]", shown).hidden = true;
  one("[data-summary]", shown).textContent = summary;
  one("[data-note]", shown).textContent = note;
  return shown;
}
