/** The socket of a game that takes turns. Nothing is given up on: it is sent until answered. */

import { newId } from "../dom.js";
import { connect } from "../socket.js";

/** @import {TableFrame} from "./table-socket.js" */

/**
 * @template View
 * @typedef {TableFrame<View> & {since: number, hints: boolean, banks: (number | null)[],
 *   at: number, deserted: boolean}} TurnFrame
 */

/** @typedef {{type: string, detail?: string, seq?: number, answer?: any}} Reply */

const SLOW_DOWN_MS = 300;

/**
 * @param {string} key
 * @param {(frame: TurnFrame<any>) => void} show
 */
export function joinTurnTable(key, show) {
  /** @type {Map<string, {message: object, settle: (reply: Reply) => void, reply?: Reply}>} */
  const open = new Map();
  let actions = 0;
  let serverAhead = 0;

  /** @param {any} frame */
  function receive(frame) {
    const asked = open.get(frame.id);
    if (frame.type === "time") serverAhead = frame.now - Date.now();
    else if (frame.type === "table") {
      actions = frame.actions;
      show(frame);
    } else if (asked && frame.code === "too_fast") {
      setTimeout(() => socket.send(asked.message), SLOW_DOWN_MS);
    } else if (asked) asked.reply = frame;
    for (const [id, { reply, settle }] of open) {
      // An action is done once its effect is on the screen.
      if (!reply || (reply.seq ?? 0) > actions) continue;
      open.delete(id);
      settle(reply);
    }
  }

  /**
   * @param {object} fields
   * @returns {Promise<Reply>}
   */
  function request(fields) {
    const message = { ...fields, id: newId() };
    return new Promise((settle) => {
      open.set(message.id, { message, settle });
      socket.send(message);
    });
  }

  function resend() {
    for (const { message, reply } of open.values()) if (!reply) socket.send(message);
  }

  const socket = connect(`/ws/matches/${key}/`, receive, resend);
  return {
    act: (/** @type {object} */ action, seen = actions) => request({ type: "act", action, seen }),
    ask: (/** @type {object} */ query) => request({ type: "ask", query }),
    serverNow: () => Date.now() + serverAhead,
    leave: socket.close,
  };
}
