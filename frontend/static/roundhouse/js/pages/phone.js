/** A player's page: news of their own table at once, and the rest within a few seconds. */

import { catchUp, catchUpSoon } from "../catch-up.js";
import { one } from "../dom.js";
import { onSettled } from "../outbox/queue.js";
import { refresh } from "../page.js";
import { enterMovesDown } from "../result-keys.js";
import { follow } from "../room.js";

const me = Number(one("#page").dataset.player);
let ownTable = "";
let place = one(".ticket").dataset.place;

enterMovesDown();
onSettled(refresh);
follow({
  version: (frame) => catchUpSoon(frame, 3000),
  seating(frame) {
    const table = frame.tables.find(({ seats }) => seats.some((seat) => seat.player_id === me));
    const now = JSON.stringify([frame.round, table]);
    if (now !== ownTable) catchUp(frame);
    ownTable = now;
  },
});
// The page is long, and a new table is announced at its top.
document.addEventListener("refreshed", () => {
  const before = place;
  place = one(".ticket").dataset.place;
  if (place !== before && !document.querySelector("form[data-keep]")) window.scrollTo(0, 0);
});
