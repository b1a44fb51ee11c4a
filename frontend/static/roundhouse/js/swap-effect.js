/** While two players are ticked in the seat editor, shows what swapping them would do. */

import { all, on, parse } from "./dom.js";
import { request } from "./page.js";

let asked = "";

async function show() {
  const [box] = all("#swap-effect");
  if (!box) return;
  const ticked = /** @type {HTMLInputElement[]} */ (all("[data-seat-editor] input:checked"));
  const url = `${box.dataset.url}?${ticked.map(({ value }) => `player=${value}`).join("&")}`;
  asked = url;
  if (ticked.length !== 2) return box.replaceChildren();
  const reply = await request(url).catch(() => null);
  // An answer about ticks that have changed since would mislead.
  if (asked !== url) return;
  box.replaceChildren(...(reply?.response.ok ? parse(reply.html).body.children : []));
}

export function showSwapEffects() {
  on("change", "[data-seat-editor]", show);
  document.addEventListener("refreshed", show);
}
