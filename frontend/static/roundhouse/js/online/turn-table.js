/** The page of a game that takes turns. The lobby and the orders below it are the server's HTML. */

import { one } from "../dom.js";
import { refresh } from "../page.js";
import { joinTurnTable } from "./turn-socket.js";

/** @import {TurnFrame} from "./turn-socket.js" */

/**
 * Returns a function that gives the socket, which is replaced when a spectator takes a seat.
 * @param {(frame: TurnFrame<any>) => void} show Is given each frame once play has begun.
 * @param {Promise<unknown>} [loading] Whatever `show` must wait for.
 */
export function openTurnTable(show, loading) {
  const key = one("#page").dataset.match ?? "";
  let seat = one("#page").dataset.seat;
  let socket = joinTurnTable(key, receive);
  let around = "";
  let ready = !loading;
  let shown = false;
  /** @type {TurnFrame<any> | undefined} */
  let latest;

  /** @param {TurnFrame<any>} frame */
  function receive(frame) {
    latest = frame;
    if (!ready && frame.status !== "waiting") return;
    // A lobby's frames have no view.
    const now = JSON.stringify([frame.status, frame.calling, frame.seats, frame.view?.time_called]);
    if (now !== around) refresh();
    around = now;
    if (frame.status === "waiting") return;
    shown = true;
    show(frame);
  }

  document.addEventListener("refreshed", () => {
    if (one("#page").dataset.seat === seat) return;
    if (shown) return location.reload();
    seat = one("#page").dataset.seat;
    socket.leave();
    socket = joinTurnTable(key, receive);
  });
  if (document.getElementById("room")) {
    import("./next-table.js").then(({ followEvent }) => followEvent());
  }
  loading?.then(() => {
    ready = true;
    if (latest) receive(latest);
  });
  return () => socket;
}
