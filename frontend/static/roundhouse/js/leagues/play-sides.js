/** Sides in the form for a play. Partners' rows are kept together, and share one set of boxes. */

import { all, one } from "../dom.js";

/** @param {HTMLElement} row */
export function sideOf(row) {
  return row.dataset.side ?? "";
}

/**
 * @param {HTMLElement} row
 * @param {string} side
 */
export function setSide(row, side) {
  row.dataset.side = side;
}

/**
 * The rows whose boxes are on show.
 * @param {HTMLElement} body
 */
export function firstRows(body) {
  return all("tr:not(.play-partner)", body);
}

/** @param {HTMLElement} row */
function boxes(row) {
  return /** @type {HTMLInputElement[]} */ (all("[data-shared] input", row));
}

/**
 * The score or place that someone has typed in a row, or "".
 * @param {HTMLElement} row
 */
function typed(row) {
  const own = boxes(row).filter((box) => box.type === "number" && !box.disabled);
  return own
    .map((box) => ("guessed" in box.dataset ? "" : box.value))
    .join(" ")
    .trim();
}

/** @param {HTMLElement} row */
function hasWon(row) {
  return boxes(row).some((box) => box.checked && !box.disabled);
}

/**
 * With nothing typed, the first half plays the second. Otherwise those with one result are
 * partners, and someone with none joins the player above.
 * @param {HTMLElement} body
 */
export function guessSides(body) {
  const rows = all("tr", body);
  const [scored, decided] = [rows.some(typed), rows.some(hasWon)];
  const isFresh = rows.every((row) => !sideOf(row));
  if (!scored && !decided && rows.every((row) => !sideOf(row) || "halved" in row.dataset)) {
    const half = Math.max(Math.floor(rows.length / 2), 1);
    for (const [index, row] of rows.entries()) {
      Object.assign(row.dataset, { side: index < half ? "1" : "2", halved: "" });
    }
  } else if (isFresh) {
    const results = rows.map((row) => (scored ? typed(row) : String(hasWon(row))));
    const different = [...new Set(results.filter(Boolean))];
    let side = "1";
    for (const [index, row] of rows.entries()) {
      if (results[index]) side = String(different.indexOf(results[index]) + 1);
      move(rows.slice(0, index), row, side, Boolean(results[index]));
    }
  } else {
    for (const row of rows.filter((each) => !sideOf(each))) move(rows, row, smallestSide(rows));
  }
}

/** @param {HTMLElement[]} rows */
function smallestSide(rows) {
  const sides = rows.map(sideOf).filter(Boolean);
  /** @param {string} side */
  const size = (side) => sides.filter((each) => each === side).length;
  return [...new Set(["1", "2", ...sides])].sort((a, b) => size(a) - size(b))[0];
}

/**
 * Puts a row on the side that its list now shows.
 * @param {HTMLElement} body
 * @param {HTMLSelectElement} select
 */
export function join(body, select) {
  const rows = all("tr", body);
  for (const row of rows) {
    delete row.dataset.halved;
    if (row.contains(select)) move(rows, row, select.value);
  }
}

/**
 * A player takes the result of the side that they join.
 * @param {HTMLElement[]} rows
 * @param {HTMLElement} row
 * @param {string} side
 */
function move(rows, row, side, bringsResult = false) {
  const partner = rows.find((other) => other !== row && sideOf(other) === side);
  if (partner && bringsResult && !typed(partner)) copy(row, partner);
  else if (partner) copy(partner, row);
  setSide(row, side);
}

/**
 * @param {HTMLElement} from
 * @param {HTMLElement} to
 */
function copy(from, to) {
  const given = boxes(from);
  for (const [index, box] of boxes(to).entries()) {
    if (box.type === "checkbox") box.checked = given[index].checked;
    else box.value = given[index].value;
    box.toggleAttribute("data-guessed", "guessed" in given[index].dataset);
  }
}

/**
 * Lays the rows out by side, and gives each partner what is in the side's boxes. Returns the sides.
 * @param {HTMLElement} body
 * @param {boolean} inSides
 */
export function arrange(body, inSides) {
  const rows = all("tr", body);
  const numbers = [...new Set(rows.map(sideOf))].sort((a, b) => Number(a) - Number(b));
  const sides = inSides
    ? numbers.map((number) => rows.filter((row) => sideOf(row) === number))
    : rows.map((row) => [row]);
  // Moving a row takes the focus from it.
  if (sides.flat().some((row, index) => row !== rows[index])) body.append(...sides.flat());
  const offered = Math.max(...numbers.map(Number), numbers.length + 1, 2);
  for (const side of sides) {
    for (const [index, row] of side.entries()) {
      row.classList.toggle("play-partner", index > 0);
      for (const cell of all("[data-shared]", row)) cell.setAttribute("rowspan", `${side.length}`);
      if (index) copy(side[0], row);
      offer(row, offered, inSides);
    }
  }
  return sides;
}

/**
 * @param {HTMLElement} row
 * @param {number} count
 * @param {boolean} inSides
 */
function offer(row, count, inSides) {
  const select = /** @type {HTMLSelectElement} */ (one("[name=side]", row));
  if (select.length !== count) {
    select.replaceChildren(...Array.from({ length: count }, (_, n) => new Option(`${n + 1}`)));
  }
  Object.assign(select, { value: sideOf(row), disabled: !inSides });
}
