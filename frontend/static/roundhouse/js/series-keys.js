/** Where Enter goes in the form of a series, whose columns are the games won and each game. */

import { all } from "./dom.js";

/** @param {Element} within */
const isBlank = (within) =>
  all("[data-column], select", within).every(
    (field) => !(/** @type {HTMLInputElement} */ (field).value),
  );

/**
 * Left empty, the games won lead on to the next game to be entered, and a game saves the form.
 * @param {HTMLInputElement} field
 * @param {HTMLElement[]} column
 * @returns {Element | null | undefined} Nothing, to save.
 */
export function nextInSeries(field, column) {
  const [game, below] = [field.closest(".series-game"), column[column.indexOf(field) + 1]];
  const isSkipped = field === column[0] && isBlank(game ?? field.closest("table") ?? field);
  if (game) return isSkipped ? null : (below ?? game.nextElementSibling?.querySelector("input"));
  if (!isSkipped) return below;
  return all(".series-game", field.form ?? field)
    .find(isBlank)
    ?.querySelector("input");
}
