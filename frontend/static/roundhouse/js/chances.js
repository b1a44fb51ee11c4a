/** Chances, as the socket sends them: everyone's on the public page and the desk, or a player's own. */

import { all, element, one } from "./dom.js";

/** @import {ChanceFrame, ChanceRow, EveryonesChances, OwnChance} from "./frames.js" */

// The rest wait behind a summary.
const MOST_LISTED = 16;
const FEWEST_IN_A_GROUP = 6;

/**
 * A handler for one type of frame, if this page has a place for it.
 * @template Shown
 * @param {"chances" | "staff_chances" | "own_chance"} type
 * @param {(shown: Shown, card: HTMLElement) => HTMLElement[]} draw
 */
function following(type, draw) {
  if (!document.getElementById("chances")) return {};
  /** @type {ChanceFrame<Shown>} */
  let latest = { shown: null, working: false };
  const show = () => {
    const [card] = all("#chances");
    if (!card) return;
    // It keeps its size meanwhile, so that nothing moves under a finger.
    card.classList.toggle("is-working", latest.working);
    if (latest.working) return;
    card.hidden = !latest.shown;
    const focused = document.activeElement;
    const opened = all("details[open]", card).map((each) => each.id);
    one(".shown", card).replaceChildren(...(latest.shown ? draw(latest.shown, card) : []));
    for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
    if (focused?.id && !focused.isConnected) {
      document.getElementById(focused.id)?.focus({ preventScroll: true });
    }
  };
  document.addEventListener("refreshed", () => {
    // The page has been fetched without its socket, and may hold a correction.
    if (one("#connection").dataset.state === "away") latest = { shown: null, working: false };
    if (!latest.shown || all("#chances[hidden]").length) show();
  });
  return {
    [type](/** @type {ChanceFrame<Shown>} */ frame) {
      latest = frame;
      show();
    },
  };
}

/** @param {ChanceRow} row */
function bar({ percent }) {
  const track = element("span", "chance-bar");
  track.style.setProperty("--share", `${percent}%`);
  return track;
}

/** @param {ChanceRow[]} rows */
function list(rows) {
  const lines = element("ol", "chance-list");
  for (const row of rows) {
    const line = element("li", "");
    line.dataset.chance = row.status;
    line.append(element("span", "who", row.label), bar(row), element("b", "odds", row.text));
    lines.append(line);
  }
  return lines;
}

/**
 * @param {EveryonesChances} shown
 * @param {HTMLElement} card
 */
function everyones({ title, lists, note }, card) {
  const most = Math.max(Math.floor(MOST_LISTED / lists.length), FEWEST_IN_A_GROUP);
  const parts = lists.map(({ title: group, rows }, index) => {
    const running = Math.min(rows.filter((row) => row.status !== "out").length, most);
    const listed =
      rows.length <= FEWEST_IN_A_GROUP || rows.length - running < 3 ? rows.length : running;
    const part = element("div", "");
    part.append(...(group ? [element("h3", "", group)] : []), list(rows.slice(0, listed)));
    if (listed < rows.length) {
      const words = (card.dataset.rest ?? "").replace("{count}", `${rows.length - listed}`);
      const [rest, summary] = [element("details", ""), element("summary", "", words)];
      [rest.id, summary.id] = [`chances-rest-${index}`, `chances-summary-${index}`];
      rest.append(summary, list(rows.slice(listed)));
      part.append(rest);
    }
    return part;
  });
  return [element("h2", "", title), ...parts, element("p", "help", note)];
}

/** @param {OwnChance} shown */
function own(shown) {
  const figure = element("p", "own-chance");
  figure.dataset.chance = shown.status;
  figure.append(element("b", "odds", shown.text), bar(shown));
  const lines = element("div", "needs");
  lines.append(...shown.lines.map((line) => element("p", "", line)));
  const note = shown.note ? [element("p", "help", shown.note)] : [];
  return [element("h2", "", shown.title), figure, lines, ...note];
}

export const publicChances = () => following("chances", everyones);
export const staffsChances = () => following("staff_chances", everyones);
export const ownChance = () => following("own_chance", own);
