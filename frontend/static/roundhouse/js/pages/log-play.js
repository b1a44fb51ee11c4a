/** Logging plays from a phone. Neither a reload nor lost Wi-Fi costs anything that was typed. */

import { fromTemplate, newId, on, one } from "../dom.js";
import { dataOf, explain } from "../forms.js";
import { emptySeat, fill, form, picker, read } from "../leagues/play-form.js";
import {
  deliver,
  forget,
  letterOf,
  openPlayOutbox,
  sendNew,
  settle,
} from "../leagues/play-outbox.js";
import { keep, kept } from "../storage.js";

/** @import {Draft} from "../leagues/play-form.js" */

const DRAFT = `roundhouse:draft:${location.pathname}`;
const AN_EVENING_MS = 8 * 3600 * 1000;

let lastUsed = Date.now();

function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @returns {Draft} */
function blank() {
  return { game: "", played_on: today(), note: "", lowest_wins: false, by: "scores", seats: [] };
}

function keepDraft() {
  lastUsed = Date.now();
  keep(DRAFT, { at: lastUsed, draft: read() });
}

/** @param {Draft} draft */
function load(draft) {
  fill(draft);
  // A date that is not today's must not go unnoticed.
  one("details", form).toggleAttribute("open", draft.played_on !== today() || draft.note !== "");
  one("[data-reply]", form).replaceChildren();
  keepDraft();
}

/** @param {SubmitEvent} event */
async function send(event) {
  event.preventDefault();
  if (form.getAttribute("aria-busy")) return;
  const [id, draft] = [newId(), read()];
  const fields = /** @type {[string, string][]} */ ([...dataOf(form, event), ["client_id", id]]);
  form.setAttribute("aria-busy", "true");
  const taken = await sendNew({ id, draft, fields, state: "unsent" });
  form.removeAttribute("aria-busy");
  if (!taken) return;
  if (draft.lowest_wins) picker.lowest_wins.push(draft.game);
  // The same people often play again. In finishing order, though, they must be picked afresh.
  const again = draft.by === "scores" ? draft.seats : [];
  load({ ...draft, note: "", seats: again.map((seat) => emptySeat(seat.player, seat.label)) });
  window.scrollTo(0, 0);
  one("#receipts").focus({ preventScroll: true });
}

/** @param {HTMLElement} button */
async function undo(button) {
  const letter = letterOf(button);
  if (!letter) return;
  const reply = await deliver(form.dataset.takeBack ?? "", [["client_id", letter.id]]);
  if (!reply) button.parentElement?.before(fromTemplate("no-answer"));
  else if (!reply.response.ok) await explain(null, reply);
  else {
    settle(letter, "removed");
    load(letter.draft);
  }
}

const earlier = kept(DRAFT);
load(earlier && Date.now() - earlier.at < AN_EVENING_MS ? earlier.draft : blank());
openPlayOutbox();
form.addEventListener("submit", send);
form.addEventListener("input", keepDraft);
form.addEventListener("change", keepDraft);
on("click", "[data-undo]", undo);
on("click", "[data-reopen]", (button) => {
  const letter = letterOf(button);
  if (!letter) return;
  load(letter.draft);
  forget(letter);
});
// A tab left open since last week must not date tonight's games then.
document.addEventListener("visibilitychange", () => {
  if (Date.now() - lastUsed > AN_EVENING_MS) load(blank());
});
