import { catchUpSteadily } from "../catch-up.js";
import { staffsChances } from "../chances.js";
import { checkInByKeyboard } from "../check-in-keys.js";
import { showChosenSettings } from "../format-settings.js";
import { redrawSingleCards } from "../result-cards.js";
import { enterMovesDown, jumpToTables } from "../result-keys.js";
import { follow } from "../room.js";
import { showSwapEffects } from "../swap-effect.js";

enterMovesDown();
jumpToTables();
checkInByKeyboard();
redrawSingleCards();
showSwapEffects();
showChosenSettings();
follow({ version: catchUpSteadily, ...staffsChances() });
