/** A stage's picture. Frames carry it only while the stage is in play, and as outsiders see it. */

import { catchUpSoon } from "../catch-up.js";
import { all } from "../dom.js";
import { showPicture } from "../pictures/viewer.js";
import { follow } from "../room.js";

/** @param {{version: number}} frame */
const fetchAgain = (frame) => catchUpSoon(frame, 2000);
const liveStage = () => all("#picture[data-live]")[0]?.dataset.stage;

/** @param {import("../frames.js").PictureFrame} frame */
function show(frame) {
  if (frame.kind && `${frame.stage}` === liveStage()) showPicture(frame);
  else fetchAgain(frame);
}

showPicture();
document.addEventListener("refreshed", () => showPicture());
const hasFrames = Boolean(liveStage());
follow({
  version: (frame) => (hasFrames && liveStage()) || fetchAgain(frame),
  ...(hasFrames && { picture: show }),
});
