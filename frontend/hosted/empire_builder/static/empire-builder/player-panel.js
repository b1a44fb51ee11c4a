/** A player's own things: their cards, their train, and the buttons of their turn. */

import { html } from "../roundhouse/js/online/markup.js";
import { say } from "../roundhouse/js/online/words.js";
import { board } from "./board.js";
import { control, placeName, stepButton, swatch } from "./parts.js";
import { delivery, loading, nextStep } from "./steps.js";
import { deliverable, HAND_SIZE, hasTheTurn, isAwaited, ownPlayer, workingCity } from "./view.js";

/** @import {Plan} from "./plan.js" */
/** @import {Action, Demand, Frame} from "./view.js" */

const COLOURS = ["red", "yellow", "blue", "green", "orange", "black"];

/**
 * @param {string} key
 * @param {Record<string, unknown>} fields
 * @param {Action} action
 */
function actionButton(key, fields, action) {
  return stepButton({ label: say(key, fields), actions: [action] });
}

/** @param {Plan} plan */
export function cards({ frame, job, spare }) {
  const { hand, demands, loads } = ownPlayer(frame.view);
  const choosing = hand.length > HAND_SIZE && isAwaited(frame);
  const row = (/** @type {Demand} */ demand) => {
    const { card, good, city, payout } = demand;
    const aboard = loads.includes(good);
    const state = {
      class: `demand${aboard ? " aboard" : ""}`,
      "aria-pressed": `${job?.card === card && job.city === city && job.good === good}`,
    };
    const parts = [
      html("span", {}, say(good)),
      html("small", {}, say(city)),
      html("b", {}, `${payout}`),
      aboard && html("i", { class: "hidden-label" }, say("on_board")),
    ];
    return control("serve", demand, state, ...parts);
  };
  return hand.map((card) => {
    const putBack = choosing && spare.includes(card);
    const state = { class: "button put-back", "aria-pressed": `${putBack}` };
    return html(
      "div",
      { class: `demand-card${putBack ? " spare" : ""}`, "data-key": card },
      ...demands.filter((demand) => demand.card === card).map(row),
      choosing && control("spare", card, state, say("put_back")),
    );
  });
}

/** @param {Frame} frame */
export function train(frame) {
  const { view } = frame;
  const [me, city] = [ownPlayer(view), workingCity(frame)];
  const wagons = Array.from({ length: me.capacity }, (_, index) => {
    const good = me.loads[index];
    if (!good) return html("span", { class: "wagon vacant" }, say("empty"));
    if (!city) return html("span", { class: "wagon" }, say(good));
    const content = [html("small", {}, say("drop")), html("span", {}, say(good))];
    return control("play", [{ type: "drop", good }], { class: "wagon" }, ...content);
  });
  const where = me.at === null ? say("not_placed") : placeName(me.at);
  const engine = html("span", {}, html("b", {}, say(me.train)), html("small", {}, where));
  const work = city ? [...deliverable(view, city).map(delivery), ...city.goods.map(loading)] : [];
  return [
    html(
      "div",
      { class: "consist" },
      control("find", null, { class: "engine" }, engine),
      ...wagons,
    ),
    work.length > 0 && html("div", { class: "row" }, ...work.map((step) => stepButton(step))),
  ];
}

/** @param {Plan} plan */
export function helpers({ frame, pen }) {
  return [
    control("pen", null, { "aria-pressed": `${pen !== null}` }, say("draw")),
    frame.hints && control("hint", null, { id: "hint" }, say("hint")),
  ];
}

/**
 * What must be settled, or known, before anything else.
 * @param {Frame} frame
 */
export function alerts(frame) {
  const { view, status, you, seats } = frame;
  const me = ownPlayer(view);
  const notice = (/** @type {string} */ key, /** @type {Element[]} */ ...more) =>
    html("div", { class: "notice stack", "data-key": key }, html("p", {}, say(key)), ...more);
  if (status === "finished") return [];
  const reason = you === null ? null : seats[you].stand_in_reason;
  const losses = [...new Set(me.loads)].map((good) =>
    actionButton("do_lose_load", { good: say(good) }, { type: "lose_load", good }),
  );
  return [
    reason && notice(`stand_in_${reason}`),
    isAwaited(frame) && view.phase === "choosing" && notice("keep_three"),
    isAwaited(frame) &&
      me.must_lose_load &&
      notice("lose_a_load", html("div", { class: "row" }, ...losses)),
    view.last_turns !== null ? notice("last_turns") : view.time_called && notice("time_called"),
  ];
}

/**
 * The rarer things that a turn can be spent on.
 * @param {Plan} plan
 */
export function more({ frame, discarding }) {
  const { options, turn, phase } = frame.view;
  const me = ownPlayer(frame.view);
  const mayDiscard = options.discarding && phase === "playing" && !turn.actions;
  const upgrades = turn.spent ? [] : board.upgrades[me.train];
  const buttons = [
    ...upgrades.map((kind) => {
      const label = say("do_upgrade", { train: say(kind), cost: board.prices.upgrade });
      const actions = [{ type: "upgrade", train: kind }];
      return control("play", actions, {}, label, html("small", {}, say(`${kind}_means`)));
    }),
    mayDiscard &&
      control("discard", null, {}, say("do_discard"), html("small", {}, say("discard_means"))),
    mayDiscard && discarding && actionButton("discard_sure", {}, { type: "discard" }),
    options.loans && loan(me.bank_debt),
  ].filter(Boolean);
  const summary = html("summary", {}, say(options.loans ? "more_with_loans" : "more"));
  const content =
    hasTheTurn(frame) && buttons.length
      ? buttons
      : [html("p", { class: "help" }, say("more_later"))];
  return [
    html("details", {}, summary, html("div", { class: "options" }, ...content)),
    !me.track.length && !me.reserved.length && crayons(frame),
  ];
}

/** @param {number} debt */
function loan(debt) {
  const { loan_limit, owed_per_borrowed } = board.prices;
  const most = Math.floor(loan_limit - debt / owed_per_borrowed);
  const field = { type: "number", id: "loan", min: 1, max: most, value: most, required: true };
  const amount = html("input", { ...field, "aria-label": say("loan_amount") });
  return (
    most > 0 &&
    html(
      "div",
      { class: "link", "data-key": most },
      amount,
      control("borrow", null, {}, say("borrow")),
    )
  );
}

/** @param {Frame} frame */
function crayons({ view }) {
  const me = ownPlayer(view);
  const taken = view.players.filter((p) => p !== me && (p.picked_colour || p.track.length));
  const free = COLOURS.filter((colour) => !taken.some((player) => player.colour === colour));
  const choices = free.map((colour) => {
    const state = { "aria-pressed": `${colour === me.colour}`, "aria-label": say(colour) };
    return control("play", [{ type: "colour", colour }], state, swatch(colour));
  });
  const summary = html("summary", {}, say("your_colour"));
  return html("details", {}, summary, html("div", { class: "row crayons" }, ...choices));
}

/**
 * @param {Plan} plan
 * @param {string} waitingText What to say while it is not this player's turn.
 */
export function turnBar(plan, waitingText) {
  const { frame } = plan;
  const step = nextStep(plan) ?? { label: waitingText, actions: [] };
  const only = (/** @type {string} */ type, /** @type {boolean} */ allowed) =>
    allowed ? [{ type }] : [];
  const undo = {
    label: say("undo"),
    actions: only("undo", hasTheTurn(frame) && frame.view.can_undo),
  };
  const end = { label: say("do_end"), actions: only("end_turn", hasTheTurn(frame)) };
  const ends = step.actions.length === 1 && step.actions[0].type === "end_turn";
  return [
    stepButton(undo, { id: "undo", "data-key": "undo" }),
    stepButton(step, { id: "next-step", class: "button primary", "data-key": "next" }),
    !ends && isAwaited(frame) && stepButton(end, { id: "end-turn", "data-key": "end" }),
  ];
}
