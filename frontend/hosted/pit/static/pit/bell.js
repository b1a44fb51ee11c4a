/** The bell, made from a few sine waves that fade at different rates. */

import { on, one } from "../roundhouse/js/dom.js";
import { keep, kept } from "../roundhouse/js/storage.js";

const PARTIALS = [
  [1180, 1.6],
  [2370, 1.0],
  [3260, 0.6],
  [4720, 0.3],
];
const KEY = "roundhouse:muted";
const mute = one("#mute");
/** @type {AudioContext | undefined} */
let audio;

const muted = () => mute.getAttribute("aria-pressed") === "true";

export function prepareBell() {
  // Browsers allow sound only after a tap or a key.
  const wake = () => {
    audio ??= new AudioContext();
    audio.resume();
  };
  document.addEventListener("pointerup", wake);
  document.addEventListener("keydown", wake);
  on("click", "#mute", () => {
    mute.setAttribute("aria-pressed", `${!muted()}`);
    keep(KEY, muted() || null);
  });
  mute.setAttribute("aria-pressed", `${kept(KEY) === true}`);
}

export function ring() {
  if (!audio || muted()) return;
  for (const [frequency, seconds] of PARTIALS) {
    const [tone, volume, now] = [audio.createOscillator(), audio.createGain(), audio.currentTime];
    tone.frequency.value = frequency;
    volume.gain.setValueAtTime(0.12, now);
    volume.gain.exponentialRampToValueAtTime(0.0001, now + seconds);
    tone.connect(volume).connect(audio.destination);
    tone.start();
    tone.stop(now + seconds);
  }
}
