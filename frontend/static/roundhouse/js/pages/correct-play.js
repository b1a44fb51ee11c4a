/** Correcting a play, in the form that logged it. */

import { fill, picker } from "../leagues/play-form.js";

if (picker.play) fill(picker.play);
