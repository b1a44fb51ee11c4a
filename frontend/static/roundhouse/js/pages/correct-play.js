/** Correcting a play, in the form that logged it. */

import { fill, form, picker } from "../leagues/play-form.js";

if (picker.play) fill(picker.play);
// “Keep theirs” resets the form, and their version comes only with the page.
form.addEventListener("reset", () => location.reload());
