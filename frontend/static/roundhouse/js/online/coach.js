/** The coach of a guided game. The game says which lesson fits its state, and this shows it. */

import { all, one } from "../dom.js";
import { keep, kept } from "../storage.js";

/**
 * @typedef {object} Lesson
 * @property {string} title
 * @property {string} text
 * @property {number} [step] From 1, out of the coach's `steps`.
 * @property {string} [points] A selector of the controls to use, which are ringed.
 * @property {string} [read] Makes it one to read. "Got it" adds this name to those that are read.
 */

/** @typedef {(read: Set<string>) => Lesson | null} Teach */

/**
 * Returns a function to call after each drawing of the game. Without a coach it does nothing.
 * @param {number} steps
 * @param {Teach} teach
 */
export function openCoach(steps, teach) {
  const panel = document.getElementById("coach");
  if (!panel) return () => {};
  const key = `roundhouse:coach:${one("#page").dataset.match}`;
  const read = new Set(/** @type {string[]} */ (kept(key)?.read ?? []));
  let skipped = kept(key)?.skipped === true;
  /** @type {Lesson | null} */
  let lesson = null;

  const draw = () => {
    const due = teach(read);
    lesson = skipped ? null : due;
    panel.hidden = !lesson;
    one("#coach-resume").hidden = !(skipped && due);
    one("#coach-next").hidden = !lesson?.read;
    write("#coach-step", lesson?.step ? `${lesson.step}/${steps}` : "");
    write("#coach-title", lesson?.title ?? "");
    write("#coach-text", lesson?.text ?? "");
    point(lesson?.points ? all(lesson.points) : []);
  };

  /**
   * @param {string} button
   * @param {() => void} change
   */
  function answer(button, change) {
    one(button).addEventListener("click", () => {
      change();
      keep(key, { read: [...read], skipped });
      draw();
      // The button that was pressed may have gone, and the focus must not go with it.
      const next = ["#coach-next", "button[data-coached]", "#coach-skip", "#coach-resume"];
      const shown = next.flatMap((each) => all(each)).find((each) => each.offsetParent);
      shown?.focus({ preventScroll: true });
    });
  }

  answer("#coach-next", () => lesson?.read && read.add(lesson.read));
  for (const button of ["#coach-skip", "#coach-resume"]) {
    answer(button, () => {
      skipped = !skipped;
    });
  }
  return draw;
}

/**
 * Text that is set again, though the same, would be read out again.
 * @param {string} selector
 * @param {string} text
 */
function write(selector, text) {
  if (one(selector).textContent !== text) one(selector).textContent = text;
}

/** @param {HTMLElement[]} controls */
function point(controls) {
  for (const old of all("[data-coached]")) {
    old.removeAttribute("data-coached");
    if (old.getAttribute("aria-describedby") === "coach-text") {
      old.removeAttribute("aria-describedby");
    }
  }
  for (const control of controls) {
    control.setAttribute("data-coached", "");
    if (!control.hasAttribute("aria-describedby")) {
      control.setAttribute("aria-describedby", "coach-text");
    }
  }
}
