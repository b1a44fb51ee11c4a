/** The socket of an online table, for any game. What was not acknowledged is sent again. */

import { newId } from "../dom.js";
import { connect } from "../socket.js";

/**
 * @typedef {{name: string, player_id: number | null, bot: string | null, free: boolean,
 *   stand_in: boolean, stand_in_reason: string | null, connected: boolean,
 *   ready: boolean}} TableSeat
 */

/**
 * @template View
 * @typedef {{version: number, status: string, calling: boolean, clock_ms: number,
 *   actions: number, places: number[] | null,
 *   you: number | null, seats: TableSeat[], view: View, happenings: any[]}} TableFrame
 */

// In a game with no turns, an older action is no longer what its player would choose.
const RESEND_WITHIN_MS = 10_000;

/**
 * @param {string} key
 * @param {(frame: TableFrame<any>) => void} show
 * @param {(detail?: string) => void} refused With no detail for an action that was given up on.
 */
export function joinTable(key, show, refused) {
  /** @type {Map<string, {message: object, at: number}>} */
  const unanswered = new Map();

  /** @param {any} frame */
  function receive(frame) {
    if (frame.type === "table") show(frame);
    else unanswered.delete(frame.id);
    if (frame.type === "refusal") refused(frame.detail);
  }

  function resend() {
    for (const [id, { message, at }] of unanswered) {
      if (Date.now() - at < RESEND_WITHIN_MS) socket.send(message);
      else if (unanswered.delete(id)) refused();
    }
  }

  /** @param {object} action */
  function act(action) {
    const message = { type: "act", id: newId(), action };
    unanswered.set(message.id, { message, at: Date.now() });
    socket.send(message);
  }

  const socket = connect(`/ws/matches/${key}/`, receive, resend);
  return { act, leave: socket.close };
}
