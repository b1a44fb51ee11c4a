/**
 * Tells a player who lingers on a finished table, a replay or a friend's game of their next table.
 * It does not take them there: a page that nobody is watching would keep a bot from standing in.
 */

import { one, parse } from "../dom.js";
import { request } from "../page.js";
import { crowdSize, follow } from "../room.js";

const notice = document.getElementById("next-table");
const usualTitle = document.title;
// Pages ask at different moments, and the larger the crowd the more widely spread.
const SPREAD_MS = 1000;
const SPREAD_MS_A_VIEWER = 100;
let known = Number(notice?.dataset.version);
let newest = known;
let asking = false;

/** @param {Record<string, (frame: any) => void>} handlers For the frames that the page itself needs. */
export function followEvent(handlers = {}) {
  if (!notice) return follow(handlers);
  markTab();
  document.addEventListener("refreshed", askSoon);
  follow({
    ...handlers,
    version(frame) {
      newest = frame.version;
      askSoon();
    },
  });
}

function askSoon() {
  if (asking || newest <= known || "playing" in one("#page").dataset) return;
  asking = true;
  const spread = SPREAD_MS + SPREAD_MS_A_VIEWER * crowdSize();
  window.setTimeout(ask, spread * (0.5 + Math.random() / 2));
}

async function ask() {
  // On poor Wi-Fi, the next try follows by itself.
  const reply = await request(location.href).catch(() => undefined);
  // This game was called off, and its table has a new lobby.
  if (reply?.response.redirected) return location.reload();
  const fresh = reply && parse(reply.html).getElementById("next-table");
  asking = false;
  if (notice && fresh) {
    known = Number(fresh.dataset.version);
    if (notice.innerHTML !== fresh.innerHTML) notice.replaceChildren(...fresh.childNodes);
    markTab();
  }
  askSoon();
}

/** For someone who has gone to another tab while they wait. */
function markTab() {
  const news = notice?.querySelector("strong")?.textContent;
  document.title = news ? `● ${news}` : usualTitle;
}
