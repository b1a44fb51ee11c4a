/** The one way in to the drawings, for pages, the projector and paper. */

import { bracketDrawing } from "./bracket.js";
import { crossTableDrawing } from "./cross-table.js";

/** @import {Drawing, Picture} from "./data.js" */

/** @type {WeakMap<Picture, Drawing>} */
const drawings = new WeakMap();

/** @param {Picture} picture */
export function drawingOf(picture) {
  const drawing =
    drawings.get(picture) ??
    (picture.kind === "bracket" ? bracketDrawing(picture) : crossTableDrawing(picture));
  drawings.set(picture, drawing);
  return drawing;
}
