/** A socket that comes back by itself, and says so while it is away. */

import { one } from "./dom.js";
import { refresh } from "./page.js";

const ACCESS_ENDED = 4404;
const PING_MS = 15_000;
const PATIENCE_MS = 6000;
const LONGEST_WAIT_MS = 5000;

/**
 * @param {string} path
 * @param {(frame: any) => void} receive
 * @param {() => void} opened Called each time that it connects.
 */
export function connect(path, receive, opened = () => {}) {
  const status = one("#connection");
  const url = `${location.origin.replace(/^http/, "ws")}${path}`;
  /** @type {WebSocket | null} */
  let socket = null;
  let failures = 0;
  let deadline = 0;
  let retry = 0;

  function open() {
    clearTimeout(retry);
    socket = new WebSocket(url);
    expectAnswer();
    socket.onopen = () => {
      ping();
      opened();
    };
    socket.onmessage = (event) => {
      clearTimeout(deadline);
      deadline = failures = 0;
      one(".reconnecting", status).hidden = true;
      status.dataset.state = "live";
      receive(JSON.parse(event.data));
    };
    socket.onclose = (event) => (event.code === ACCESS_ENDED ? location.reload() : drop());
  }

  // A phone that walks out of range gets no close event, only silence.
  function expectAnswer() {
    deadline ||= window.setTimeout(drop, PATIENCE_MS * Math.min(failures + 1, 3));
  }

  function ping() {
    if (!socket) open();
    else if (socket.readyState === WebSocket.OPEN) {
      socket.send("ping");
      expectAnswer();
    }
  }

  function hangUp() {
    clearTimeout(deadline);
    deadline = 0;
    if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
    socket?.close();
    socket = null;
  }

  function drop() {
    if (!socket) return;
    hangUp();
    failures += 1;
    status.dataset.state = "away";
    // The first retry is quick enough not to be worth a warning.
    one(".reconnecting", status).hidden = failures === 1;
    // A refused handshake tells scripts nothing. The page's own address does.
    if (failures % 4 === 0) refresh();
    const wait = Math.min(200 * 2 ** failures, LONGEST_WAIT_MS);
    retry = window.setTimeout(open, wait * (0.5 + Math.random() / 2));
  }

  open();
  const pinging = setInterval(ping, PING_MS);
  const listening = new AbortController();
  const { signal } = listening;
  window.addEventListener("offline", drop, { signal });
  window.addEventListener("online", ping, { signal });
  document.addEventListener("visibilitychange", () => document.hidden || ping(), { signal });

  return {
    /**
     * False if there is no connection to send it on.
     * @param {object} message
     */
    send(message) {
      if (socket?.readyState !== WebSocket.OPEN) return false;
      socket.send(JSON.stringify(message));
      expectAnswer();
      return true;
    },
    close() {
      listening.abort();
      clearInterval(pinging);
      clearTimeout(retry);
      hangUp();
    },
  };
}
