/** Sets sheets side by side on pages of a fixed size, for the projector and for paper. */

import { element } from "../dom.js";
import { box, inRuns, measured } from "./markup.js";

/** @import {Room, Sheet} from "./data.js" */

// In ems, as in pictures.css.
const TITLE = 1.8;
const GAP = 1;

/**
 * @param {Sheet[]} sheets
 * @param {Room} room
 * @returns {{sheets: Sheet[], draw: (titled: boolean) => HTMLElement}[]}
 */
export function inPages(sheets, room) {
  const fit = (/** @type {"width" | "height"} */ way, /** @type {number} */ extra) => {
    const largest = Math.max(...sheets.map((sheet) => sheet[way])) + extra;
    return Math.max(1, Math.floor((room[way] + GAP) / (largest + GAP)));
  };
  const down = fit("height", TITLE);
  return inRuns(sheets, fit("width", 0) * down).map((page) => ({
    sheets: page,
    draw: (titled) => drawPage(page, Math.ceil(page.length / down), titled),
  }));
}

/**
 * Its `--width` and `--height` let the stylesheet choose the largest type that fits.
 * @param {Sheet[]} sheets
 * @param {number} across
 * @param {boolean} titled
 */
function drawPage(sheets, across, titled) {
  const down = Math.ceil(sheets.length / across);
  const sections = sheets.map((sheet) =>
    box("section", "", element("h3", titled ? "" : "hidden-label", sheet.title), sheet.draw(null)),
  );
  const title = titled ? TITLE : 0;
  const tallest = Math.max(...sheets.map((sheet) => sheet.height)) + title;
  return measured(box("div", "picture-page", ...sections), {
    across,
    down,
    title,
    width: across * (Math.max(...sheets.map((sheet) => sheet.width)) + GAP) - GAP,
    height: down * (tallest + GAP) - GAP,
  });
}
