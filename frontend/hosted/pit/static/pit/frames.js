/**
 * The `switching` frame of an event's socket.
 *
 * @import {Player} from "../roundhouse/js/frames.js"
 * @typedef {Player & {from: number | null, to: number | null, seat: number | null,
 *   round: number, reason: string}} Move
 * @typedef {{number: number, in_play: boolean, paused: boolean, match: string | null,
 *   players: (Player & {total: number, wins: number})[]}} RaceTable
 * @typedef {Player & {place: number, total: number, percent: number}} Runner
 * @typedef {{version: number, status: string, target: number | null, round: number, moves: Move[],
 *   moved_at: number, winners: Player[], tables: RaceTable[], stage: number,
 *   runners: Runner[]}} Switching
 */

export {};
