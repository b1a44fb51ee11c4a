/** Logging plays from a phone. Neither a reload nor lost Wi-Fi costs anything that was typed. */

import { one } from "../dom.js";
import { emptySeat, fill, form, hasResult, picker, read } from "../leagues/play-form.js";
import { showReceipts } from "../leagues/receipts.js";
import { handleWith } from "../outbox/forms.js";
import { keep, kept } from "../storage.js";

/** @import {Draft} from "../leagues/play-form.js" */

const DRAFT = `roundhouse:draft:${location.pathname}${location.search}`;
const AN_EVENING_MS = 8 * 3600 * 1000;

let lastUsed = Date.now();

/** By the club's clock or, if it has none that this phone knows, the phone's. */
function today() {
  try {
    // Swedish dates are written year first, as a date field wants them.
    return new Date().toLocaleDateString("sv", { timeZone: form.dataset.timeZone || undefined });
  } catch {
    return new Date().toLocaleDateString("sv");
  }
}

/** @returns {Draft} */
function blank() {
  const seats = picker.start.players.map(([player, label]) => emptySeat(player, label));
  const played_on = picker.start.played_on ?? today();
  return { game: "", played_on, note: "", lowest_wins: false, by: "scores", seats };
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

function describe() {
  const draft = read();
  if (draft.by === "together") {
    const names = draft.seats.map((seat) => seat.label).join(" & ");
    const outcome = one("label:has([name=outcome]:checked)", form).textContent?.trim();
    const parts = [names, draft.shared_score, `(${outcome})`].filter(Boolean);
    return { summary: `${draft.game}: ${parts.join(" ")}`, kept: draft };
  }
  const seats = draft.seats.flatMap(({ label, score, place, side }, index) => {
    if (side && side === draft.seats[index - 1]?.side) return [];
    const partners = draft.seats.filter((other) => other.side === side).map((each) => each.label);
    const names = side ? partners.join(" & ") : label;
    return [draft.by === "places" && place && `${place}.`, names, score].filter(Boolean).join(" ");
  });
  return { summary: `${draft.game}: ${seats.join(", ")}`, kept: draft };
}

/** The same people often play again. In finishing order, though, they must be picked afresh. */
function clear() {
  const draft = read();
  if (draft.lowest_wins) picker.lowest_wins.push(draft.game);
  if (draft.seats.length > 1) {
    picker.cooperative = picker.cooperative.filter((game) => game !== draft.game);
    if (draft.by === "together") picker.cooperative.push(draft.game);
  }
  const again = draft.by === "places" ? [] : draft.seats;
  const seats = again.map(({ player, label, side }) => emptySeat(player, label, side));
  load({ ...draft, note: "", outcome: "", shared_score: "", seats });
  window.scrollTo(0, 0);
  one("#receipts").focus({ preventScroll: true });
}

const earlier = kept(DRAFT);
const recent = earlier && Date.now() - earlier.at < AN_EVENING_MS ? earlier.draft : null;
// An open table's players may have changed since its form was last looked at.
const resumed = recent && (!picker.start.played_on || hasResult(recent)) ? recent : null;
// On poor Wi-Fi, the game can be typed before this script arrives.
const typedGame = read().game || (resumed?.game ? "" : picker.start.game);
load(resumed ?? blank());
if (typedGame) {
  const game = Object.assign(one("#game"), { value: typedGame });
  game.dispatchEvent(new Event("input", { bubbles: true }));
}
handleWith(form, { describe, clear, refill: (_form, item) => load(item.kept) });
showReceipts((play) => {
  if (hasResult(read())) return;
  load(play.kept);
  form.dispatchEvent(new Event("change", { bubbles: true }));
});
form.addEventListener("input", keepDraft);
form.addEventListener("change", keepDraft);
// A tab left open since last week must not date tonight's games then.
document.addEventListener("visibilitychange", () => {
  if (Date.now() - lastUsed > AN_EVENING_MS) load(blank());
});
