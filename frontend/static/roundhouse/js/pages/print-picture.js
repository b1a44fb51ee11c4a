/** A picture on paper, in pages that fit both A4 and Letter. */

import { one } from "../dom.js";
import { drawingOf } from "../pictures/drawing.js";
import { unspoken } from "../pictures/markup.js";
import { inPages } from "../pictures/pages.js";

// The 184 by 205 mm of pictures.css, in type of 8 points.
const ROOM = { width: 66, height: 73 };

const drawing = drawingOf(JSON.parse(one("#picture-data").textContent ?? ""));
// Each may have a title above it.
const sheets = drawing.sheets({ ...ROOM, height: ROOM.height - 2 });
const pages = inPages(sheets, ROOM).map((page) => page.draw(sheets.length > 1));
one("#picture-paper").replaceChildren(unspoken(drawing.key()), ...pages);
