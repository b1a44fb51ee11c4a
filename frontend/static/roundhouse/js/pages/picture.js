/** A stage's picture. Frames carry it only while the stage is in play, and as outsiders see it. */

import { catchUpSoon } from "../catch-up.js";
import { all } from "../dom.js";
import { showPicture } from "../pictures/viewer.js";
import { follow } from "../room.js";

const FETCH_WITHIN_MS = 2000;
const liveStage = () => all("#picture[data-live]")[0]?.dataset.stage;

showPicture();
document.addEventListener("refreshed", () => showPicture());
follow({
  picture(frame) {
    if (frame.kind && `${frame.stage}` === liveStage()) showPicture(frame);
    else catchUpSoon(frame, FETCH_WITHIN_MS);
  },
  version(frame) {
    if (!liveStage()) catchUpSoon(frame, FETCH_WITHIN_MS);
  },
});
