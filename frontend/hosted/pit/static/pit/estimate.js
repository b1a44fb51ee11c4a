/** Keeps the estimate of a switching event's length in step with its settings form. */

import { on, one, parse } from "../roundhouse/js/dom.js";
import { request } from "../roundhouse/js/page.js";

export function followEstimate() {
  const form = document.querySelector("form[data-estimate]");
  if (!(form instanceof HTMLFormElement)) return;
  let timer = 0;
  let asked = "";

  const ask = async () => {
    const fields = new URLSearchParams(/** @type {any} */ (new FormData(form)));
    fields.delete("csrfmiddlewaretoken");
    asked = `${form.dataset.estimate}?${fields}`;
    const url = asked;
    const reply = await request(url).catch(() => null);
    if (url !== asked) return;
    one("#estimate").replaceChildren(...parse(reply?.response.ok ? reply.html : "").body.children);
  };
  on("input", "form[data-estimate]", () => {
    clearTimeout(timer);
    timer = window.setTimeout(ask, 300);
  });
  ask();
}
