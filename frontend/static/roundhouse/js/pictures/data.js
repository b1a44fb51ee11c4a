/**
 * A stage's picture; tournaments/events/pictures/ makes it.
 *
 * @typedef {{player_id: number | null, score: string | null, place: number | null,
 *   forfeit: boolean, side?: number}} Outcome
 * @typedef {Outcome & {label: string, seed: number | null, origin: string, from_table: number | null,
 *   from_place: number | null, empty: boolean, goes_on: boolean}} TreeSeat
 * @typedef {{number: number, step: number, round: number | null, table: number | null,
 *   status: string, if_needed: boolean, seats: TreeSeat[]}} TreeTable
 * @typedef {{number: number, side: "main" | "lower" | "third", names: Record<string, string>}} Step
 * @typedef {{kind: "bracket", stage: number, hidden: boolean, champion: number | null,
 *   has_sides: boolean, steps: Step[], tables: TreeTable[]}} Bracket
 *
 * @typedef {{player_id: number, label: string, rank: number | null, points: string | null,
 *   dropped: boolean}} Member
 * @typedef {{number: number, name: string, players: Member[]}} Group
 * @typedef {{number: number, status: string, seats: Outcome[]}} PlayedTable
 * @typedef {{kind: "cross_table", stage: number, hidden: boolean, groups: Group[],
 *   rounds: {number: number, tables: PlayedTable[]}[]}} CrossTable
 *
 * @typedef {Bracket | CrossTable} Picture
 */

/**
 * A picture as it is drawn. Screens and paper differ only in the room that they give a sheet.
 *
 * @typedef {{width: number, height: number}} Room In ems of the smallest type that will do.
 * @typedef {object} Sheet As much as fits the room.
 * @property {string} title
 * @property {number} width What it takes of the room.
 * @property {number} height
 * @property {boolean} isCurrent The room needs to see it now.
 * @property {boolean} isMain It shows how a bracket ends.
 * @property {(player: number) => boolean} has
 * @property {(followed: number | null) => HTMLElement} draw
 * @typedef {{heading: string, text: string, state: string}} Line
 * @typedef {object} Drawing
 * @property {string} title
 * @property {Map<number, string>} players
 * @property {(room: Room) => Sheet[]} sheets
 * @property {(player: number) => Line[]} story One player's tables, in words.
 * @property {() => HTMLElement} key What its marks mean.
 */

export {};
