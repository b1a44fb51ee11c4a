/** A due switch and the move itself cannot wait for a phone's next refresh. */

import { catchUp } from "../roundhouse/js/catch-up.js";
import { alsoFollow } from "../roundhouse/js/room.js";

let seen = "";

alsoFollow({
  switching(/** @type {import("./frames.js").Switching} */ frame) {
    const now = `${frame.status} ${frame.round}`;
    if (now !== seen) catchUp(frame);
    seen = now;
  },
});
