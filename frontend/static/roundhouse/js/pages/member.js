/** A member's page spans many events, so it has no socket. It is fetched again while on show. */

import { one } from "../dom.js";
import { onSettled } from "../outbox/queue.js";
import { isRetrying, refresh } from "../page.js";

const EVERY_MS = 20_000;

async function refreshIfOnShow() {
  if (document.hidden) return;
  await refresh();
  showConnection();
}

function showConnection() {
  one("#connection .reconnecting").hidden = !isRetrying();
}

setInterval(refreshIfOnShow, EVERY_MS);
onSettled(refreshIfOnShow);
document.addEventListener("visibilitychange", refreshIfOnShow);
document.addEventListener("fetched", showConnection);
window.addEventListener("online", refreshIfOnShow);
// Going back from an event's page shows this one as it was left.
window.addEventListener("pageshow", ({ persisted }) => persisted && refreshIfOnShow());
