/** A player's page: news of their own table at once, and the rest within a few seconds. */

import { catchUp, catchUpOnSwitches, catchUpSoon } from "../catch-up.js";
import { one } from "../dom.js";
import { openOutbox } from "../outbox.js";
import { enterMovesDown } from "../result-keys.js";
import { follow } from "../room.js";

const me = Number(one("#page").dataset.player);
let ownTable = "";

enterMovesDown();
openOutbox();
follow({
  switching: catchUpOnSwitches(),
  version: (frame) => catchUpSoon(frame, 3000),
  seating(frame) {
    const table = frame.tables.find(({ seats }) => seats.some((seat) => seat.player_id === me));
    const now = JSON.stringify([frame.round, table]);
    if (now !== ownTable) catchUp(frame);
    ownTable = now;
  },
});
