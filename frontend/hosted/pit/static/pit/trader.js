/**
 * Turns taps into trades. Either order works, and takes two taps: cards and then a rival's offer,
 * or a rival's offer and then cards.
 */

import { BULL_AND_BEAR } from "./view.js";

/** @import {Offer, View} from "./view.js" */

const LARGEST_TRADE = 4;
const isExtra = (/** @type {string} */ card) => BULL_AND_BEAR.includes(card);

export class Trader {
  /** @type {Offer | null} A rival's offer that was tapped, and waits for cards. */
  aim = null;
  /** @type {string[]} The Bull or the Bear, set aside to go with those cards. */
  extras = [];
  palmIn = false;
  /** @type {string[]} The offer as last sent, which the server may not have shown yet. */
  offer = [];
  /** @type {string[]} */
  #held = [];
  #seen = "";

  /** @param {(action: object) => void} act */
  constructor(act) {
    this.act = act;
  }

  /** @param {View} view */
  see(view) {
    this.view = view;
    this.#held = view.hand?.cards ?? [];
    const own = JSON.stringify([view.deal, view.hand?.offer, view.hand?.swaps.at(-1)]);
    if (own !== this.#seen) this.offer = view.hand?.offer ?? [];
    this.#seen = own;
    // A rival who has changed cards but not their count is still the one that was meant.
    const { seat, count } = this.aim ?? {};
    this.aim = view.offers.find((offer) => offer.seat === seat && offer.count === count) ?? null;
    this.extras = this.aim ? this.extras.filter((card) => this.#held.includes(card)) : [];
  }

  /** After a refusal, the server's word on the offer stands. */
  forget() {
    this.offer = this.view?.hand?.offer ?? [];
  }

  get raised() {
    return this.aim ? this.extras : this.offer;
  }

  /** @param {string} card */
  fits(card) {
    return !this.aim || isExtra(card) || this.#count(card) >= this.aim.count - this.extras.length;
  }

  get canGive() {
    const spare = this.#held.filter(isExtra).length;
    const most = Math.max(0, ...this.#held.filter((c) => !isExtra(c)).map((c) => this.#count(c)));
    return !this.aim || most + spare >= this.aim.count;
  }

  /**
   * @param {string} card
   * @param {number} count
   * @returns {void}
   */
  tapCards(card, count) {
    if (this.aim) return this.#give(this.aim, card);
    const extras = this.offer.filter(isExtra);
    const goods = this.offer.filter((each) => !isExtra(each));
    if (isExtra(card)) {
      const others = toggled(extras, card);
      return this.#put([...goods.slice(0, LARGEST_TRADE - others.length), ...others]);
    }
    const wanted = Math.min(count, LARGEST_TRADE - extras.length);
    const same = goods[0] === card && goods.length === wanted;
    this.#put([...Array(same ? 0 : wanted).fill(card), ...extras]);
  }

  /**
   * A commodity's key offers all that it can, and each further press one fewer.
   * @param {string} card
   */
  pressKey(card) {
    const offered = this.offer.filter((each) => each === card).length;
    if (this.#count(card))
      this.tapCards(card, offered ? Math.max(offered - 1, 1) : this.#count(card));
  }

  /** @param {number} seat */
  tapRival(seat) {
    const theirs = this.view?.offers.find((offer) => offer.seat === seat) ?? null;
    if (theirs && theirs.count === this.offer.length) return this.#take(theirs, this.offer);
    this.aim = theirs?.id === this.aim?.id ? null : theirs;
    this.extras = [];
  }

  withdraw() {
    if (this.aim) this.aim = null;
    else if (this.offer.length) this.#put([]);
  }

  turnPalm() {
    this.palmIn = !this.palmIn;
    if (this.offer.length) this.#put(this.offer);
  }

  /** @param {string} card */
  #count(card) {
    return this.#held.filter((each) => each === card).length;
  }

  /** @param {string[]} cards */
  #put(cards) {
    this.offer = cards;
    this.act(
      cards.length ? { type: this.palmIn ? "accept" : "offer", cards } : { type: "withdraw" },
    );
  }

  /**
   * @param {Offer} theirs
   * @param {string} card
   */
  #give(theirs, card) {
    if (!this.fits(card)) {
      // Too few to take that offer, so they are put up as an offer of their own.
      this.aim = null;
      return this.tapCards(card, this.#count(card));
    }
    if (isExtra(card)) this.extras = toggled(this.extras, card);
    const goods = isExtra(card) ? [] : Array(theirs.count - this.extras.length).fill(card);
    const cards = [...goods, ...this.extras];
    if (cards.length === theirs.count) this.#take(theirs, cards);
  }

  /**
   * @param {Offer} theirs
   * @param {string[]} cards
   */
  #take(theirs, cards) {
    const offer = theirs.id;
    if (!this.view?.rules.silent) {
      // Without `cards` it is the player's own offer that goes, and so comes down.
      this.act(cards === this.offer ? { type: "take", offer } : { type: "take", offer, cards });
    } else {
      this.act(theirs.palm === "out" ? { type: "accept", offer, cards } : { type: "offer", cards });
    }
    this.aim = null;
    this.extras = [];
  }
}

/**
 * @param {string[]} cards
 * @param {string} card
 */
function toggled(cards, card) {
  return cards.includes(card) ? cards.filter((each) => each !== card) : [...cards, card];
}
