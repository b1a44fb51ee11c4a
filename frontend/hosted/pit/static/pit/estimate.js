/** Keeps the estimate of a switching event's length in step with its settings form. */

import { on, one, parse } from "../roundhouse/js/dom.js";
import { request } from "../roundhouse/js/page.js";

let timer = 0;
let asked = "";

async function ask() {
  const form = /** @type {HTMLFormElement} */ (one("#pit-settings"));
  const fields = new URLSearchParams(/** @type {any} */ (new FormData(form)));
  fields.delete("csrfmiddlewaretoken");
  asked = `${one("#estimate").dataset.from}?${fields}`;
  const url = asked;
  const reply = await request(url).catch(() => null);
  if (url !== asked) return;
  one("#estimate").replaceChildren(...parse(reply?.response.ok ? reply.html : "").body.children);
}

on("input", "#pit-settings", () => {
  clearTimeout(timer);
  timer = window.setTimeout(ask, 300);
});
ask();
