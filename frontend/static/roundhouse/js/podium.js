/** The podium on the projector, with the markup of templates/parts/podium.html. */

import { element } from "./dom.js";

/** @import {Step} from "./frames.js" */

const LONG = 32;

/**
 * @param {Step[]} steps
 * @param {string} metric What the steps' figures are.
 * @param {string} groupTitle With `{group}` in it.
 */
export function drawPodium(steps, metric, groupTitle) {
  const list = element("ol", steps[0].group ? "podium of-groups" : "podium");
  const isCrowded = steps.some(({ labels }) => labels.length > 2 || labels.join("").length > LONG);
  list.classList.toggle("crowded", isCrowded);
  for (const { rank, group, labels, more, figure } of steps) {
    const block = element("div", "podium-block");
    block.append(element("b", "", group ? groupTitle.replace("{group}", group) : `${rank}`));
    if (figure) block.append(element("span", "", `${metric} ${figure}`));
    const names = element("div", "podium-names");
    names.append(...[...labels, ...(more ? [`+${more}`] : [])].map((x) => element("span", "", x)));
    const step = element("li", "");
    step.dataset.step = `${rank}`;
    step.append(block, names);
    list.append(step);
  }
  return list;
}
