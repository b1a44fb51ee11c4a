import { catchUpSteadily } from "../catch-up.js";
import { followEstimate } from "../pit/estimate.js";
import { enterMovesDown, jumpToTables } from "../result-keys.js";
import { follow } from "../room.js";
import { showSwapEffects } from "../swap-effect.js";

enterMovesDown();
jumpToTables();
showSwapEffects();
followEstimate();
follow({ version: catchUpSteadily });
