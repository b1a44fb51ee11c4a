/** A bracket's tables, and the ways between them. */

import { inPageLanguage } from "../dom.js";

/** @import {Bracket, Step, TreeTable} from "./data.js" */

export class Graph {
  /** @param {Bracket} bracket */
  constructor(bracket) {
    this.bracket = bracket;
    this.tables = new Map(bracket.tables.map((table) => [table.number, table]));
    this.steps = new Map(bracket.steps.map((step) => [step.number, step]));
    /** @type {Map<string, TreeTable>} By the table and the place that lead there. */
    this.onward = new Map();
    /** @type {Map<number, string>} */
    this.players = new Map();
    for (const table of bracket.tables) {
      for (const { from_table, from_place, player_id, label } of table.seats) {
        if (from_table) this.onward.set(`${from_table} ${from_place}`, table);
        if (player_id) this.players.set(player_id, label);
      }
    }
  }

  /** @param {TreeTable} table */
  side(table) {
    return /** @type {Step} */ (this.steps.get(table.step)).side;
  }

  /** @param {number} step */
  title(step) {
    return inPageLanguage(/** @type {Step} */ (this.steps.get(step)).names);
  }

  /**
   * Where that place at the table leads, if anywhere.
   * @param {TreeTable} table
   * @param {number} place
   */
  next(table, place = 1) {
    return this.onward.get(`${table.number} ${place}`);
  }

  /**
   * The tables that are joined to it by a line. Those on another side are only named.
   * @param {TreeTable} table
   */
  sources(table) {
    const found = new Set(
      table.seats.flatMap((seat) => this.tables.get(seat.from_table ?? 0) ?? []),
    );
    return [...found].filter((source) => this.side(source) === this.side(table));
  }

  /**
   * The tables that a player has reached, and those that they would reach by winning.
   * @param {number | null} player
   */
  path(player) {
    const isTheirs = (/** @type {TreeTable} */ table) =>
      player !== null && table.seats.some((seat) => seat.player_id === player);
    const reached = this.bracket.tables.filter(isTheirs);
    const ahead = [];
    const current = reached.find((table) => !isDecided(table));
    for (let table = current && this.next(current); table; table = this.next(table)) {
      if (!table.if_needed) ahead.push(table);
    }
    return { reached, current, ahead };
  }
}

/** @param {TreeTable} table */
export function isDecided(table) {
  return table.status === "decided";
}

/** @param {TreeTable} table */
export function isInPlay(table) {
  return table.status === "playing";
}
