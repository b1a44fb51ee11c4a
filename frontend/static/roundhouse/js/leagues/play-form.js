/** The form for a play: a tap for the game, a tap for each player, and then the scores. */

import { all, element, fromTemplate, on, one, searchable } from "../dom.js";
import { arrange, firstRows, guessSides, join, setSide, sideOf } from "./play-sides.js";

/**
 * @typedef {{player: string, label: string, score: string, place: string, winner: boolean,
 *   side?: string}} Seat
 * @typedef {{game: string, played_on: string, note: string, lowest_wins: boolean, by: string,
 *   in_sides?: boolean, outcome?: string, shared_score?: string, seats: Seat[]}} Draft
 * @type {{players: [string, string][], lowest_wins: string[], cooperative: string[],
 *   start: {game: string, played_on?: string, players: [string, string][]}, play: Draft | null}}
 */
export const picker = JSON.parse(one("#picker").textContent ?? "");
export const form = /** @type {HTMLFormElement} */ (one("#play"));

const PEOPLE_OFFERED = 12;
const FEWEST_WITH_PARTNERS = 3;
const body = one("#seats tbody");
const find = input("#find");
const inSides = input("[name=in_sides]");
const together = input("[name=by][value=together]");
const outcomes = /** @type {HTMLInputElement[]} */ (all("[name=outcome]", form));

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
function input(selector, within = form) {
  return /** @type {HTMLInputElement} */ (one(selector, within));
}

/** @returns {Draft} */
export function read() {
  return {
    game: input("#game").value,
    played_on: input("#played_on").value,
    note: input("#note").value,
    lowest_wins: input("[name=lowest_wins]").checked,
    by: input("[name=by]:checked").value,
    in_sides: inSides.checked,
    outcome: outcomes.find((each) => each.checked)?.value ?? "",
    shared_score: input("#shared_score").value,
    seats: all("tr", body).map((row) => ({
      player: input("[name=player]", row).value,
      label: one("[data-label]", row).textContent ?? "",
      score: input("[name=score]", row).value,
      place: input("[name=place]", row).value,
      winner: input("[name=winner]", row).checked,
      side: inSides.checked ? sideOf(row) : "",
    })),
  };
}

/** @param {Draft} draft */
export function fill(draft) {
  input("#game").value = draft.game;
  input("#played_on").value = draft.played_on;
  input("#note").value = draft.note;
  input("[name=lowest_wins]").checked = draft.lowest_wins;
  input(`[name=by][value=${draft.by}]`).checked = true;
  together.dataset.guessed = "";
  inSides.checked = Boolean(draft.in_sides);
  for (const each of outcomes) each.checked = each.value === draft.outcome;
  input("#shared_score").value = draft.shared_score ?? "";
  body.replaceChildren(...draft.seats.map(seatRow));
  show();
}

/**
 * @param {string} player
 * @param {string} label
 * @returns {Seat}
 */
export function emptySeat(player, label, side = "") {
  return { player, label, score: "", place: "", winner: false, side };
}

/** @param {Seat} seat */
function seatRow({ player, label, score, place, winner, side = "" }) {
  const row = fromTemplate("seat");
  row.dataset.key = player;
  one("[data-label]", row).textContent = label;
  input("[name=player]", row).value = player;
  input("[name=label]", row).value = label;
  input("[name=score]", row).value = score;
  input("[name=place]", row).value = place;
  Object.assign(input("[name=winner]", row), { value: player, checked: winner });
  setSide(row, side);
  return row;
}

/**
 * @param {string | undefined} words
 * @param {string} name
 */
function named(words, name) {
  return (words ?? "").split("{name}").join(name);
}

function show() {
  if (together.checked) inSides.checked = false;
  for (const side of arrange(body, inSides.checked)) labelControls(side);
  const { game, by, seats } = read();
  for (const chip of all("[data-game]")) {
    chip.setAttribute(
      "aria-pressed",
      String(searchable(chip.dataset.game ?? "") === searchable(game)),
    );
  }
  one("#seats").hidden = !seats.length;
  one("#nobody").hidden = seats.length > 0;
  one("#play-in-sides").hidden =
    together.checked || (seats.length < FEWEST_WITH_PARTNERS && !inSides.checked);
  // Said here, since with no Wi-Fi the server could not say it until everyone has gone home.
  const isAlone = seats.length === 1 && !together.checked;
  together.setCustomValidity(isAlone ? (together.dataset.alone ?? "") : "");
  for (const cell of all("[data-in-sides]", form)) cell.hidden = !inSides.checked;
  for (const part of all("[data-for]", form)) {
    part.hidden = !part.dataset.for?.split(" ").includes(by) || !seats.length;
    for (const field of all("input", part)) field.toggleAttribute("disabled", part.hidden);
  }
  showPeople(seats);
}

/** @param {HTMLElement[]} side */
function labelControls(side) {
  const names = side.map((row) => input("[name=label]", row).value);
  side.forEach((row, index) => {
    for (const control of all("[data-about]", row)) {
      const name = control.closest("[data-shared]") ? names.join(" & ") : names[index];
      control.setAttribute("aria-label", named(control.dataset.about, name));
    }
  });
}

/** @param {Seat[]} seats */
function showPeople(seats) {
  const seated = seats.map((seat) => seat.player);
  const list = one("#people");
  const wanted = searchable(find.value);
  const found = picker.players.filter(([, label]) => searchable(label).includes(wanted));
  const exact = found.filter(([, label]) => searchable(label) === wanted);
  const offered = new Map([...new Set([...exact, ...found])].slice(0, PEOPLE_OFFERED));
  // Beside sides, a phone has no room for the rows' own buttons to remove a player.
  if (inSides.checked && !wanted) for (const { player, label } of seats) offered.set(player, label);
  const chips = [...offered].map(([player, label]) => {
    const chip = personChip(player, label, label);
    chip.setAttribute("aria-pressed", String(seated.includes(player)));
    return chip;
  });
  if (wanted && !exact.length) {
    const name = find.value.trim();
    chips.push(personChip(`name:${name}`, name, named(list.dataset.add, name)));
    chips.at(-1)?.classList.add("new");
  }
  const focused = list.querySelector(":focus")?.getAttribute("data-player");
  list.replaceChildren(...chips);
  chips.find((chip) => chip.dataset.player === focused)?.focus({ preventScroll: true });
}

/**
 * @param {string} player
 * @param {string} label
 * @param {string} text
 */
function personChip(player, label, text) {
  const chip = element("button", "chip", text);
  chip.setAttribute("type", "button");
  Object.assign(chip.dataset, { player, name: label });
  return chip;
}

/** @param {HTMLElement} chip */
function toggle(chip) {
  const { player = "", name = "" } = chip.dataset;
  const seated = all("tr", body).find((row) => row.dataset.key === player);
  if (!seated) body.append(seatRow(emptySeat(player, name)));
  else if (!find.value) seated.remove();
  if (!picker.players.some(([known]) => known === player)) picker.players.unshift([player, name]);
  find.value = "";
  if (inSides.checked) guessSides(body);
  changed();
}

/** Players who were picked in finishing order need nothing typed. */
function numberPlaces() {
  if (read().by !== "places") return;
  arrange(body, inSides.checked);
  firstRows(body).forEach((row, index) => {
    const place = input("[name=place]", row);
    if (place.value && !("guessed" in place.dataset)) return;
    place.value = String(index + 1);
    place.dataset.guessed = "";
  });
}

function gameChosen() {
  const game = searchable(input("#game").value);
  /** @param {string[]} names */
  const isAmong = (names) => names.some((name) => searchable(name) === game);
  input("[name=lowest_wins]").checked = isAmong(picker.lowest_wins);
  // A result that has been begun keeps its kind while its game's name is mended.
  if (hasResult(read())) return;
  if (isAmong(picker.cooperative)) together.checked = true;
  else if (together.checked && "guessed" in together.dataset) {
    input("[name=by][value=scores]").checked = true;
  } else return;
  together.dataset.guessed = "";
}

/** @param {Draft} draft */
export function hasResult({ by, outcome, shared_score, seats }) {
  if (by === "together") return Boolean(outcome || shared_score);
  return seats.some(({ score, place, winner }) => score || place || winner);
}

function changed() {
  numberPlaces();
  show();
  form.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * Enter moves on, as a phone's “next” key promises. Only in the last score does it send.
 * @param {HTMLElement} field
 * @param {KeyboardEvent} event
 */
function moveOn(field, event) {
  // Enter also ends a word in Chinese and Japanese input.
  if (event.key !== "Enter" || event.isComposing) return;
  const scores = firstRows(body).map((row) => one("[name=score]", row));
  if (field === scores.at(-1)) return;
  event.preventDefault();
  if (field === find && find.value) one("#people .chip").click();
  else if (field.id === "game") find.focus();
  else scores[scores.indexOf(field) + 1]?.focus();
}

on("click", "[data-game]", (chip) => {
  input("#game").value = chip.dataset.game ?? "";
  gameChosen();
  changed();
});
on("click", "[data-player]", toggle);
on("click", "[data-remove]", (button) => {
  button.closest("tr")?.remove();
  changed();
});
on("input", "#game", () => {
  gameChosen();
  show();
});
on("input", "#find", show);
on("input", "[name=place]", (place) => delete place.dataset.guessed);
on("input", "[name=by]", () => {
  delete together.dataset.guessed;
  numberPlaces();
  show();
});
on("input", "[data-shared] input", () => arrange(body, inSides.checked));
on("change", "[name=in_sides]", () => {
  for (const row of all("tr", body)) setSide(row, "");
  if (inSides.checked) guessSides(body);
  changed();
});
on("change", "[name=side]", (select) => {
  join(body, /** @type {HTMLSelectElement} */ (select));
  changed();
  select.focus();
});
on("keydown", "#game, #find, [name=score]", moveOn);
