/** A newcomer's guide. It follows what they do, up to their first delivery. */

import { html } from "../roundhouse/js/online/markup.js";
import { say } from "../roundhouse/js/online/words.js";
import { keep, kept } from "../roundhouse/js/storage.js";
import { control } from "./parts.js";
import { nextStep } from "./steps.js";
import { hasTheTurn } from "./view.js";

/** @import {Plan} from "./plan.js" */

const KEY = "roundhouse:empire-guided";
let guided = kept(KEY) === true;

export function endGuide() {
  guided = true;
  keep(KEY, true);
}

/** @param {Plan} plan */
function lesson(plan) {
  const { view, hints } = plan.frame;
  const next = nextStep(plan)?.actions[0]?.type;
  if (
    view.phase === "playing" &&
    view.players[view.turn.seat].at === null &&
    hasTheTurn(plan.frame)
  ) {
    return "guide_place";
  }
  if (plan.target === null && !plan.pen) return hints ? "guide_choose_or_hint" : "guide_choose";
  if (view.phase === "playing") return "guide_run";
  if (!hasTheTurn(plan.frame)) return "guide_wait";
  return view.turn.spent && next !== "build" ? "guide_end" : "guide_build";
}

/** @param {Plan} plan */
export function guide(plan) {
  const { you, status, view } = plan.frame;
  if (guided || you === null || status === "finished" || view.phase === "choosing") return [];
  const close = { class: "button quiet", "aria-label": say("end_guide") };
  return [html("p", { role: "status" }, say(lesson(plan))), control("guided", null, close, "✕")];
}
