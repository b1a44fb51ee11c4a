/**
 * The frames of an event's socket; tournaments/live/frames.py makes them.
 *
 * @typedef {{rank: number | null, label: string, points: string, games: number,
 *   player_id?: number, team_id?: number, group?: string, stage?: number,
 *   lead?: string | null, [metric: string]: unknown}} Row
 * @typedef {{version: number, rank_by: string[], team_rank_by: string[], stage: number,
 *   stage_names: Record<string, Record<string, string>>, lead_name: Record<string, string>,
 *   top: number | null, count: number, groups: string[], missing_results: number,
 *   teams_lead: boolean, results: Row[], teams: Row[], podium: Step[]}} Standings
 * @typedef {{rank: number, group: string, labels: string[], more: number, figure: string}} Step
 * @typedef {{player_id: number, label: string, members?: string[]}} Player
 * @typedef {Player & {score: string | null, place: number | null, forfeit?: true, walkover?: true,
 *   seat_name?: string, faction?: string, games?: string, side?: number}} Seat
 * @typedef {{number: number, status: string, extra_seconds: number, games_to_win?: number,
 *   seats: Seat[]}} Table
 * @typedef {{round: number | null, heat: number | null, names: Record<string, string>, room: string,
 *   tables: Table[], byes: Player[], sitting_out: Player[]}} Round
 * @typedef {Round & {version: number, beside: Round[], as_one: boolean}} Seating
 * @typedef {Pick<Round, "round" | "tables">} RoundsTables
 * @typedef {RoundsTables & {version: number, beside: RoundsTables[]}} FirstTables
 * @typedef {{started: boolean, left_ms: number, running_since: number | null}} Clock
 * @typedef {{version: number, name: string, finished: boolean, round: number | null,
 *   clock: Clock | null, clocks: Record<string, Clock>,
 *   announcements: {id: number, text: string}[]}} Room
 * @typedef {(import("./pictures/data.js").Picture | {kind: null}) & {version: number}} PictureFrame
 * @typedef {{stage: number, rungs: (Player & {rung: number, away: boolean, change: number})[],
 *   open: {challenger: Player, defender: Player, due_on: string | null}[],
 *   moves: {label: string, defender: string | null, before: number, after: number}[]}} Ladder
 * @typedef {{player_id: number, label: string, status: "through" | "open" | "out", text: string,
 *   percent: number}} ChanceRow
 * @typedef {{title: string, lists: {title: string, rows: ChanceRow[]}[], method: string,
 *   note: string}} EveryonesChances
 * @typedef {ChanceRow & {title: string, lines: string[], note: string}} OwnChance
 * @typedef {{version: number, parts: string, fetch?: "now" | "soon"}} Phone
 * @typedef {{phone?: (frame: Phone) => void, standings?: (frame: Standings) => void,
 *   seating?: (frame: Seating) => void, first_tables?: (frame: FirstTables) => void,
 *   picture?: (frame: PictureFrame) => void, small_picture?: (frame: PictureFrame) => void,
 *   ladder?: (frame: Ladder) => void, chances?: (frame: ChanceFrame<EveryonesChances>) => void,
 *   room?: (frame: Room) => void, version?: (frame: {version: number}) => void}} Handlers
 */

/**
 * While `working`, what was shown may no longer be true.
 * @template Shown
 * @typedef {{shown: Shown | null, working: boolean}} ChanceFrame
 */

export {};
