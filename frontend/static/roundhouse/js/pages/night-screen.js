/** The projector at a club night, which turns the pages of a long list by itself. */

import { all, on, one } from "../dom.js";
import "./league.js";

const PAGE_MS = 9000;

let page = 0;
let held = false;

/** Each takes as many tables as fit, since long names make some taller than others. */
function measurePages() {
  const tables = all("#starting > li");
  const pages = /** @type {HTMLElement[][]} */ ([[]]);
  for (const table of tables) table.hidden = true;
  for (const table of tables) {
    const [list, last] = [one("#starting"), pages[pages.length - 1]];
    table.hidden = false;
    if (last.length && list.scrollHeight > list.clientHeight) {
      for (const earlier of last) earlier.hidden = true;
      pages.push([table]);
    } else last.push(table);
  }
  return pages;
}

function show() {
  const pages = measurePages();
  page %= pages.length;
  pages.forEach((tables, index) => {
    for (const table of tables) table.hidden = index !== page;
  });
  one("#slide-number").textContent = `${page + 1} / ${pages.length}`;
}

show();
document.addEventListener("refreshed", show);
window.addEventListener("resize", show);
setInterval(() => {
  if (!held) page += 1;
  show();
}, PAGE_MS);
on("click", "#hold", (button) => {
  held = !held;
  button.setAttribute("aria-pressed", String(held));
});
