/** A game on the screen: it takes frames, draws the map and the panels, and plays actions. */

import { listOf, one } from "../roundhouse/js/dom.js";
import { html, patch } from "../roundhouse/js/online/markup.js";
import { signalTurn } from "../roundhouse/js/online/turn-signal.js";
import { nameOf, say } from "../roundhouse/js/online/words.js";
import { toast } from "../roundhouse/js/page.js";
import { pointOf, postsOn } from "./board.js";
import { chooseOnMap, listen } from "./controls.js";
import { endGuide, guide } from "./guide.js";
import { cashChart, loadHistory } from "./history.js";
import { gist, itinerary, listCities } from "./itinerary.js";
import { chips, describePost, events, players, status } from "./ledger.js";
import { openLessons } from "./lessons.js";
import { describe, Log, logLines } from "./log.js";
import { RailMap } from "./map.js";
import { swatch } from "./parts.js";
import { Plan } from "./plan.js";
import { alerts, cards, helpers, more, train, turnBar } from "./player-panel.js";
import { isAwaited, ownPlayer } from "./view.js";

/** @import {joinTurnTable} from "../roundhouse/js/online/turn-socket.js" */
/** @import {Place} from "./board.js" */
/** @import {Moment} from "./history.js" */
/** @import {Action, Frame} from "./view.js" */

const PATIENCE_MS = 150;

export class Table {
  /** @type {number | null} The seat whose cards and track are singled out. */
  opened = null;
  #root = one("#railway");
  #busy = false;
  #routeWanted = false;
  #readingBack = false;
  #sketching = 0;
  /** @type {Moment[] | undefined} */
  #history;

  /**
   * @param {string} key
   * @param {Frame} frame
   * @param {ReturnType<typeof joinTurnTable>} socket
   */
  constructor(key, frame, socket) {
    this.#root.hidden = false;
    this.#root.classList.toggle("watching", frame.you === null);
    this.socket = socket;
    const redraw = () => this.draw();
    this.plan = new Plan(`roundhouse:plan:${key}:${frame.you}`, frame, socket.ask, redraw);
    this.log = new Log(this.#root.dataset.log ?? "", () => this.#drawLog());
    this.coach = openLessons(this.plan, this.log);
    this.map = new RailMap({
      choose: (at, exact) => chooseOnMap(this, at, exact),
      describe: (at) => describePost(this.plan.frame.view, this.plan.frame.seats, at),
      grab: (at) => this.#grabPen(at),
      trace: (at) => at === this.plan.pen?.at(-1) || chooseOnMap(this, at, at),
    });
    listCities(one("#destination"));
    listen(this);
    const log = one("#log");
    log.addEventListener("scroll", () => {
      this.#readingBack = log.scrollHeight - log.scrollTop - log.clientHeight > 30;
    });
    this.see(frame);
    const { at, track } = ownPlayer(frame.view);
    const home = at === null ? [...postsOn(track)] : [at];
    // A phone cannot show the whole map at a size to play on.
    if (frame.you !== null && frame.status !== "finished" && home.length && innerWidth < 700) {
      this.map.camera.frame(home.map(pointOf));
    }
    if (frame.banks.some((bank) => bank !== null)) setInterval(() => this.#drawPlayers(), 500);
  }

  /** @param {Frame} frame */
  see(frame) {
    const before = this.plan.frame;
    const news = frame.actions > before.actions ? frame.happenings : [];
    this.plan.see(frame);
    this.log.see(frame);
    this.draw();
    this.#drawLog();
    const lines = news.map((happening) => describe(happening, frame.seats));
    const turnBegan = isAwaited(frame) && !isAwaited(before);
    const spoken = [...lines, turnBegan && say("your_turn")].filter(Boolean).join(" ");
    if (spoken) one("#news").textContent = spoken;
    const headlines = lines.filter((_, index) => ["event", "goal_met"].includes(news[index].type));
    if (headlines.length) toast(headlines.join(" "));
    for (const { type, seat, path } of news) {
      if (type === "moved") this.map.animate(seat, path);
      if (type === "moved" && seat === frame.you) this.map.camera.reveal([pointOf(path.at(-1))]);
      if (type === "delivered" && seat === frame.you) endGuide();
    }
    if (frame.places && !this.#history) this.#fetchHistory();
  }

  /**
   * One after another, until one is refused.
   * @param {Action[]} actions
   */
  async play(actions) {
    if (this.#busy) return;
    this.#busy = true;
    let seen = this.plan.frame.actions;
    for (const action of actions) {
      const { detail, seq = seen } = await this.socket.act(action, seen);
      // An answer may come turns later, when a bot or another device has played this seat on.
      seen = seq;
      if (detail) {
        toast(detail);
        break;
      }
      const { plan } = this;
      if (plan.pen) plan.pen = action.type === "end_turn" ? null : plan.pen.slice(-1);
    }
    this.#busy = false;
    this.draw();
  }

  /** @param {Place} place */
  headFor(place) {
    this.plan.headFor(place);
    this.showRoute();
  }

  /** Brings the plan's whole route into view, as soon as that is known. */
  showRoute() {
    this.#routeWanted = true;
  }

  draw() {
    const { plan } = this;
    const { frame } = plan;
    const { view, seats } = frame;
    const over = frame.status === "finished";
    const hadFocus = this.#root.contains(document.activeElement);
    plan.update();
    this.#root.classList.toggle("over", over);
    this.#root.classList.toggle("awaited", isAwaited(frame));
    one("#turn-bar").setAttribute("aria-busy", `${this.#busy}`);
    one("#plan").setAttribute("aria-busy", `${plan.waiting}`);
    signalTurn(isAwaited(frame));
    this.map.show(view, this.opened);
    // A quick answer then costs one painting of the map, and not two.
    clearTimeout(this.#sketching);
    if (plan.waiting && !plan.pen)
      this.#sketching = window.setTimeout(() => this.#sketch(), PATIENCE_MS);
    else this.#sketch();
    patch(one("#status"), ...status(view, this.#headline()));
    patch(one("#guide"), ...guide(plan));
    patch(one("#alerts"), ...(over ? this.#ending() : alerts(frame)));
    patch(one("#cards"), ...cards(plan));
    patch(one("#train"), ...train(frame));
    patch(one("#helpers"), ...helpers(plan));
    patch(one("#plan"), ...itinerary(plan));
    const { text, problem } = gist(plan);
    patch(one("#map-summary"), !over && text);
    one("#map-summary").classList.toggle("problem", problem);
    patch(one("#more"), ...more(plan));
    patch(one("#turn-bar"), ...turnBar(plan, this.#headline()));
    patch(one("#events"), ...events(view, seats));
    patch(one("#chips"), ...chips(view, plan.good));
    this.#drawPlayers();
    const listed = typeof plan.target === "string" ? plan.target : "";
    const select = /** @type {HTMLSelectElement} */ (one("#destination"));
    if (select.value !== listed) select.value = listed;
    this.coach();
    if (hadFocus && document.activeElement === document.body) {
      one("#next-step").focus({ preventScroll: true });
    }
  }

  #sketch() {
    const { sketch, waiting, frame } = this.plan;
    const { colour, at } = ownPlayer(frame.view);
    this.map.sketch(frame.status === "finished" ? {} : sketch, colour);
    if (!this.#routeWanted || waiting) return;
    this.#routeWanted = false;
    const { later = [], run = [], target, wanted } = sketch;
    const places = [
      ...later.flat(),
      ...run.flat(),
      target,
      wanted,
      at,
      this.plan.loaded ? null : this.plan.source,
    ].filter((p) => p != null);
    if (places.length) this.map.camera.frame(places.map(pointOf));
  }

  #headline() {
    const { frame } = this.plan;
    const { status: state, view, seats, places } = frame;
    const names = (/** @type {number[]} */ some) => listOf(some.map((s) => nameOf(seats, s)));
    if (state === "finished") {
      const winners = [...seats.keys()].filter((seat) => places?.[seat] === 1);
      return places ? say("won_by", { names: names(winners) }) : say("called_off");
    }
    if (state === "paused") return say(frame.deserted ? "deserted" : "paused");
    return isAwaited(frame) ? say("your_turn") : say("waiting_for", { names: names(view.due) });
  }

  #drawPlayers() {
    const { view, seats, banks, at, status: state } = this.plan.frame;
    const elapsed = state === "playing" ? Math.max(0, this.socket.serverNow() - at) : 0;
    const left = banks.map((bank, seat) => bank && bank - (view.due.includes(seat) ? elapsed : 0));
    patch(one("#players"), ...players(view, seats, this.opened, left));
    const own = one("#own-bank");
    const shown =
      view.seat === null ? null : one("#players").children[view.seat].querySelector(".bank");
    patch(own, shown?.cloneNode(true));
  }

  #drawLog() {
    const { view, seats } = this.plan.frame;
    const log = one("#log");
    patch(log, ...logLines(this.log.happenings, view, seats));
    if (!this.#readingBack) log.scrollTop = log.scrollHeight;
    this.coach();
  }

  /** @param {number} at */
  #grabPen(at) {
    const { pen } = this.plan;
    if (pen?.length === 0) pen.push(at);
    return pen?.at(-1) === at;
  }

  async #fetchHistory() {
    this.#history = [];
    this.#history = await loadHistory(this.#root.dataset.turns ?? "", toast);
    this.draw();
  }

  #ending() {
    const { view, seats, places } = this.plan.frame;
    if (!places) return [];
    const ranked = [...seats.keys()].sort((a, b) => places[a] - places[b]);
    const rows = ranked.map((seat) => {
      const { colour, worth } = view.players[seat];
      const name = html("span", {}, nameOf(seats, seat));
      return html("li", {}, `${places[seat]}.`, swatch(colour), name, html("b", {}, `${worth}`));
    });
    const { review, replay } = this.#root.dataset;
    const resigned = !view.time_called && view.ended_by === "time";
    return [
      html("h2", {}, say("final_places")),
      html("p", { class: "help" }, say(resigned ? "ended_resigned" : `ended_${view.ended_by}`)),
      html("ol", { class: "places" }, ...rows),
      html("a", { class: "button primary", id: "review-link", href: review }, say("review")),
      html("a", { class: "button", href: replay }, say("replay")),
      ...(this.#history?.length ? cashChart(this.#history, seats) : []),
    ];
  }
}
