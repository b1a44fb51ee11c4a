/** A stage's picture. Frames carry it only while the stage is in play, and as outsiders see it. */

import { catchUpSoon } from "../catch-up.js";
import { all } from "../dom.js";
import { showPicture } from "../pictures/viewer.js";
import { follow } from "../room.js";

// A new round adds only a tab to what the frames have brought.
const NEW_ROUND_MS = 10_000;
const OTHERWISE_MS = 2000;
const liveStage = () => all("#picture[data-live]")[0]?.dataset.stage;
/** @type {number | null | undefined} */
let round;

showPicture();
document.addEventListener("refreshed", () => showPicture());
follow({
  picture(frame) {
    if (frame.kind && `${frame.stage}` === liveStage()) showPicture(frame);
    else catchUpSoon(frame, OTHERWISE_MS);
  },
  version(frame) {
    if (!liveStage()) catchUpSoon(frame, OTHERWISE_MS);
  },
  room(frame) {
    if (liveStage() && frame.round !== round) catchUpSoon(frame, NEW_ROUND_MS);
    round = frame.round;
  },
});
