/** A page that simply stays current. */

import { catchUpSoon } from "../catch-up.js";
import { follow } from "../room.js";

follow({ version: (frame) => catchUpSoon(frame, 3000) });
