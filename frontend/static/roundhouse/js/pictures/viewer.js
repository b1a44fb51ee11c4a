/** The picture on a page, templates/pictures/viewer.html, where one player can be followed. */

import { all, byName, element, on, one } from "../dom.js";
import { drawingOf } from "./drawing.js";
import { box, measured, patch, unspoken } from "./markup.js";

/** @import {Drawing, Picture, Sheet} from "./data.js" */

// A page scrolls, but a table should stay within sight of those that feed it: 8 of them on a phone.
const HEIGHTS = { narrow: 26, wide: 100 };
// With more sheets than this, only those that matter to the reader begin open.
const FEW_SHEETS = { bracket: 4, cross_table: 16 };
const narrow = matchMedia("(max-width: 48rem)");

/** @type {Map<string, Picture & {version: number}>} The newest of each stage. */
const known = new Map();
/** @type {string | undefined} */
let scrolledFor;
/** @type {number | null | undefined} Undefined until the reader or the address has chosen. */
let chosen = Number(new URLSearchParams(location.search).get("player")) || undefined;
const openedFor = chosen;
/** @type {Map<string | null, boolean>} The sheets that the reader has opened or shut. */
const opened = new Map();

/**
 * Draws whichever is newest of what the page holds, a frame, and what was shown before.
 * @param {import("../frames.js").PictureFrame} [frame]
 */
export function showPicture(frame) {
  const fetched = all("#picture-data").map((data) => {
    data.remove();
    return JSON.parse(data.textContent ?? "");
  });
  for (const picture of [frame, ...fetched]) {
    const stage = `${picture?.stage}`;
    if (picture?.kind && picture.version >= (known.get(stage)?.version ?? 0))
      known.set(stage, picture);
  }
  draw();
}

function draw() {
  const [viewer] = all("#picture");
  const shown = known.get(viewer?.dataset.stage ?? "");
  if (!shown) return;
  const drawing = drawingOf(shown);
  const wanted = chosen === undefined ? Number(viewer.dataset.own) : chosen;
  const followed = wanted && drawing.players.has(wanted) ? wanted : null;
  const height = shown.kind === "bracket" ? HEIGHTS[narrow.matches ? "narrow" : "wide"] : 1000;
  const sheets = drawing.sheets({ width: 1000, height });
  // A player's own group comes first. A later choice moves nothing from under the finger.
  const own = shown.kind === "cross_table" && (openedFor ?? Number(viewer.dataset.own));
  if (own) sheets.sort((a, b) => Number(b.has(own)) - Number(a.has(own)));
  const isFew = sheets.length <= FEW_SHEETS[shown.kind] && !(narrow.matches && followed);
  const sections = sheets.map((sheet, index) => {
    const isFirstOfMany = shown.kind === "cross_table" && !index;
    const matters = isFew || sheet.isMain || (followed ? sheet.has(followed) : isFirstOfMany);
    const isOpen = opened.get(sheet.title) ?? matters;
    return sheets.length > 1 ? section(sheet, isOpen, followed) : alone(sheet, followed);
  });
  listPlayers(drawing, followed);
  const story = (followed ? drawing.story(followed) : []).map(({ heading, text, state }) =>
    box("li", state, element("small", "", heading), text),
  );
  patch(one("#picture-story"), story);
  one("#picture-story").hidden = !story.length;
  one("#picture-hidden").hidden = !shown.hidden;
  const list = measured(box("div", "picture-sheets", ...sections), {
    widest: Math.max(0, ...sheets.map((sheet) => sheet.width)),
  });
  list.dataset.kind = shown.kind;
  patch(one("#picture-drawing"), [list, unspoken(drawing.key())]);
  if (scrolledFor !== viewer.dataset.stage) scrollToPlay();
  scrolledFor = viewer.dataset.stage;
}

/**
 * @param {Sheet} sheet
 * @param {number | null} followed
 */
function scroller(sheet, followed) {
  const made = box("div", "picture-scroll", sheet.draw(followed));
  made.setAttribute("role", "group");
  made.setAttribute("aria-label", sheet.title);
  return Object.assign(made, { tabIndex: 0 });
}

/**
 * @param {Sheet} sheet
 * @param {number | null} followed
 */
function alone(sheet, followed) {
  return box("div", "", element("h3", "hidden-label", sheet.title), scroller(sheet, followed));
}

/**
 * One that is shut is not drawn, so a picture of thousands costs only what is looked at.
 * @param {Sheet} sheet
 * @param {boolean} open
 * @param {number | null} followed
 */
function section(sheet, open, followed) {
  const summary = box("summary", "", element("h3", "", sheet.title));
  return Object.assign(box("details", "", summary, open && scroller(sheet, followed)), { open });
}

/**
 * @param {Drawing} drawing
 * @param {number | null} followed
 */
function listPlayers({ players }, followed) {
  const select = /** @type {HTMLSelectElement} */ (one("#picture-player"));
  const sorted = [...players].sort((a, b) => byName.compare(a[1], b[1]));
  const options = sorted.map(([id, label]) => new Option(label, `${id}`));
  select.disabled = !options.length;
  patch(select, [select.options[0].cloneNode(true), ...options]);
  if (select.value !== `${followed ?? ""}`) select.value = `${followed ?? ""}`;
}

/** On a narrow screen, brings the followed player's table into view, or else the first in play. */
function scrollToPlay() {
  for (const scroll of all(".picture-scroll")) {
    const target =
      all(".tree-table.reached", scroll).at(-1) ?? all(".tree-table.playing", scroll)[0];
    if (!target) continue;
    const left = target.getBoundingClientRect().left - scroll.getBoundingClientRect().left;
    // With the table that it leads to beside it.
    if (left < 0 || left + 2 * target.offsetWidth > scroll.clientWidth)
      scroll.scrollLeft += left - 8;
  }
}

/** @param {number | null} player */
function choose(player) {
  chosen = player;
  // So that the address can be shared, and a reload keeps the choice.
  const url = new URL(location.href);
  if (player) url.searchParams.set("player", `${player}`);
  else url.searchParams.delete("player");
  history.replaceState(null, "", url);
  draw();
}

on("change", "#picture-player", (select) => {
  choose(Number(/** @type {HTMLSelectElement} */ (select).value) || null);
  scrollToPlay();
});
on("click", "#picture [data-follow]", (name) => {
  // The story above it changes its length, and the name should stay under the finger.
  const before = name.getBoundingClientRect().top;
  for (const sheet of all("#picture details[open] > summary")) opened.set(sheet.textContent, true);
  choose(name.classList.contains("followed") ? null : Number(name.dataset.follow));
  if (name.isConnected) scrollBy(0, name.getBoundingClientRect().top - before);
});
on("click", "#picture summary", (summary, event) => {
  event.preventDefault();
  opened.set(summary.textContent, !summary.parentElement?.hasAttribute("open"));
  draw();
});
narrow.addEventListener("change", draw);
