/** A new event's form: advice follows the answers, and a format shows only its own settings. */

import { all, fromTemplate, on, one, parse } from "../dom.js";
import { request } from "../page.js";

const PAUSE_MS = 300;
const SIZES = ["smallest_table", "largest_table"];

const form = /** @type {HTMLFormElement} */ (one("#new-event"));
const settingFields = one("#advice-settings");
let pause = 0;
let latest = 0;
// What the organiser has set by hand is never changed for them.
let formatIsTheirs = false;
let sizesAreTheirs = false;

/** @param {string} name */
function field(name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

/** @param {string} selector */
function inputs(selector) {
  return /** @type {HTMLInputElement[]} */ (all(selector, form));
}

/** @param {HTMLElement} radio */
function settingsOf(radio) {
  return JSON.parse(radio.dataset.settings ?? "{}");
}

/** A disabled field is not sent, and still holds what was typed if its format is chosen again. */
function showSettings() {
  const chosen = one("[name=ready_made]:checked", form);
  if (settingFields.previousElementSibling !== chosen.parentElement) {
    chosen.parentElement?.after(settingFields);
  }
  const shown = { round_minutes: null, ...settingsOf(chosen) };
  for (const input of inputs("#advice-settings input")) {
    input.disabled = !(input.name in shown);
    input.placeholder = shown[input.name] || "";
    input.closest(".field")?.toggleAttribute("hidden", input.disabled);
  }
}

/** @param {Record<string, string | number | boolean>} settings */
function fillIn(settings) {
  for (const input of inputs("#advice-settings input")) {
    if (input.type === "checkbox") input.checked = Boolean(settings[input.name]);
    else input.value = String(settings[input.name] ?? input.defaultValue);
  }
  for (const name of ["ready_made", "preset"]) field(name).value = String(settings[name]);
  formatIsTheirs = false;
  showSettings();
}

/** @param {HTMLElement} radio */
function suitSizesTo({ dataset }) {
  if (sizesAreTheirs || field("players").value) return;
  setSizes(dataset.seats);
}

/** @param {string} [seats] Otherwise the usual sizes, which for pairs is two of them. */
function setSizes(seats) {
  const usual = field("pairs").checked ? "2" : "";
  for (const size of SIZES.map(field)) size.value = seats || usual || size.defaultValue;
}

async function askForAdvice() {
  clearTimeout(pause);
  const asked = ++latest;
  const answers = inputs("#advice-questions input")
    .filter(({ type, checked }) => type !== "checkbox" || checked)
    .map(({ name }) => [name, field(name).value]);
  const reply = await request(`?${new URLSearchParams(answers)}`).catch(() => null);
  if (asked !== latest) return;
  const page = parse(reply?.html ?? "");
  const advice = page.querySelector("#advice");
  if (!advice) return one("#advice").replaceChildren(fromTemplate("advice-no-answer"));
  keepingFocus(() => {
    showFormats(one("#ready-made-formats", page));
    showAdvice(advice);
  });
}

/** The order of the formats and their usual settings follow the size of a table. */
function showFormats(/** @type {HTMLElement} */ list) {
  const chosen = field("ready_made").value;
  one("#ready-made-formats").replaceWith(list);
  field("ready_made").value = chosen;
  showSettings();
}

/** @param {Element} advice */
function showAdvice(advice) {
  one("#advice").replaceChildren(...advice.children);
  const [best] = inputs("[name=suggestion]");
  if (!best || formatIsTheirs) return;
  best.checked = true;
  fillIn(settingsOf(best));
}

/** Someone who types quickly has tabbed on into a list by the time that it is replaced. */
function keepingFocus(/** @type {() => void} */ redraw) {
  const focused = /** @type {HTMLInputElement} */ (document.activeElement);
  redraw();
  if (focused.isConnected) return focused.focus({ preventScroll: true });
  const group = inputs(`[name="${focused.name || "suggestion"}"]`);
  (group.find(({ checked }) => checked) ?? group[0])?.focus();
}

on("input", "#advice-questions input", (input) => {
  sizesAreTheirs ||= SIZES.includes(input.getAttribute("name") ?? "");
  if (input === field("pairs") && !sizesAreTheirs) setSizes();
  clearTimeout(pause);
  pause = window.setTimeout(askForAdvice, PAUSE_MS);
});
on("keydown", "#advice-questions input", (_input, event) => {
  if (event.key !== "Enter") return;
  // It would create the event before its suggestion had been seen.
  event.preventDefault();
  askForAdvice();
});
on("input", "[name=suggestion]", (radio) => fillIn(settingsOf(radio)));
on("input", "#advice-outcome input", (input) => {
  formatIsTheirs = true;
  for (const radio of inputs("[name=suggestion]")) radio.checked = false;
  if (input.matches("[name=ready_made]")) {
    suitSizesTo(input);
    if (input.dataset.preset) field("preset").value = input.dataset.preset;
  }
  showSettings();
});
showSettings();
// By then, going back or reloading has put the earlier choice in again.
window.addEventListener("pageshow", showSettings);
