/** A picture as the projector's slides. */

import { drawingOf } from "./drawing.js";
import { patch } from "./markup.js";
import { inPages } from "./pages.js";

/** @import {Picture} from "./data.js" */

// In units of screen.css: about 4 cm on a screen that is 2.5 m wide.
const SMALLEST_TYPE = 1.5;
// Any more would keep the seating and the standings off the screen for minutes.
const MOST_SLIDES = 12;

/**
 * A bracket leaves out the parts that are over, and those that nobody has reached.
 * @param {Picture} picture
 * @param {HTMLElement} screen What the slides must fit.
 * @param {{unit: number, isAlone: boolean}} how
 */
export function pictureSlides(picture, screen, { unit, isAlone }) {
  const [drawing, em] = [drawingOf(picture), SMALLEST_TYPE * unit];
  const room = { width: screen.clientWidth / em, height: screen.clientHeight / em };
  const sheets = drawing.sheets(room).filter(({ isCurrent }) => isCurrent);
  const pages = inPages(sheets, room);
  const few = inPages(
    sheets.filter(({ isMain }) => isMain),
    room,
  );
  return (isAlone || pages.length <= MOST_SLIDES ? pages : few).map(({ sheets, draw }) => ({
    title: sheets.length > 1 ? drawing.title : sheets[0].title,
    /** @param {HTMLElement} target */
    drawIn: (target) => patch(target, [draw(sheets.length > 1)]),
  }));
}
