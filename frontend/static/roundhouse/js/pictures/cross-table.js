/** Draws a cross-table for each group: a row for each player, and a column for each opponent. */

import { element } from "../dom.js";
import { leadColumn } from "../figures.js";
import { widthInEms } from "../text-width.js";
import { box, fitted, flagged, inRuns, measured, say, spoken, unspoken } from "./markup.js";
import { meetingsOf, sittingsByPlayer, story } from "./meetings.js";

/** @import {CrossTable, Drawing, Group, Member, Room, Sheet} from "./data.js" */
/** @import {Column} from "../figures.js" */
/** @import {Meeting} from "./meetings.js" */
/** @typedef {Member & {number: number, met: Map<number | null, Meeting[]>}} Row */
/** @typedef {{name: number, cell: number, tight: number, lines: number, ranked: boolean,
 *   points: Column | null, lettered?: boolean}} Shape
 * Widths are in ems. A `tight` cell, on a phone, breaks a long score after its dash.
 */

// In ems, as in cross-table.css.
const LINE = 1.25;
const PADDING = 0.35;
const HEADINGS = 2.3;
const TOTALS = 5.6;
const LETTER = 1.7;
const PHONE_TYPE = 0.85;

/**
 * @param {CrossTable} picture
 * @returns {Drawing}
 */
export function crossTableDrawing(picture) {
  const sittings = sittingsByPlayer(picture);
  const members = picture.groups.flatMap((group) => group.players);
  const players = new Map(members.map(({ player_id, label }) => [player_id, label]));
  const groups = picture.groups.map((group) => ({
    group,
    rows: group.players.map((player, index) => ({
      ...player,
      number: index + 1,
      met: meetingsOf(sittings.get(player.player_id) ?? []),
    })),
  }));
  // Groups look alike, so that they line up side by side.
  const shape = shapeOf(groups.flatMap(({ rows }) => rows));
  return {
    title: say(groups.length > 1 ? "groups" : "cross_table"),
    players,
    sheets: (room) => groups.flatMap(({ group, rows }) => sheets(group, rows, shape, room)),
    story: (player) => story(sittings.get(player) ?? [], players),
    key,
  };
}

function key() {
  const marks = ["won", "drawn", "lost", "playing"].map((verdict) => {
    const sample = say(`${verdict}_mark`, { round: 1, table: 1 });
    const mark = element("span", `cross-mark ${verdict}`, sample);
    return box("span", "", mark, say(verdict === "playing" ? "in_play" : verdict));
  });
  return box("p", "picture-key", ...marks, element("span", "", say("how_to_read")));
}

/**
 * @param {Row[]} rows
 * @returns {Shape}
 */
function shapeOf(rows) {
  const cells = rows.flatMap((row) => [...row.met.values()]);
  const marks = [...new Set(cells.flat().map(({ mark }) => mark))];
  const halves = marks.flatMap((mark) => mark.match(/[^– ]+–?/g) ?? []);
  const most = (/** @type {number[]} */ figures) => figures.reduce((a, b) => Math.max(a, b), 0);
  return {
    name: Math.min(Math.max(most(rows.map((row) => widthInEms(row.label))), 4), 10) + 2.4,
    cell: Math.max(most(marks.map((mark) => widthInEms(mark, 700))) + 0.7, 2.4),
    tight: Math.max(most(halves.map((half) => widthInEms(half, 700))) * PHONE_TYPE + 0.5, 2.6),
    lines: Math.max(most(cells.map((cell) => cell.length)), 1),
    ranked: rows.some((row) => row.points !== null),
    // Some ways of scoring give no points.
    points: rows.some((row) => Number(row.points)) ? leadColumn(rows, "points") : null,
  };
}

/**
 * One that is too wide has letters for scores. If that is not enough, it is cut into blocks.
 * @param {Group} group
 * @param {Row[]} everyone
 * @param {Shape} usual
 * @param {Room} room
 * @returns {Sheet[]}
 */
function sheets(group, everyone, usual, room) {
  const name = group.name ? say("group", { name: group.name }) : say("cross_table");
  const [sides, row] = [usual.name + (usual.ranked ? TOTALS : 0), usual.lines * LINE + PADDING];
  const fits = sides + everyone.length * usual.cell <= room.width;
  const shape = fits ? usual : { ...usual, cell: LETTER, lettered: true };
  const blocks = inRuns(everyone, (room.height - HEADINGS) / row).flatMap((rows) =>
    inRuns(everyone, (room.width - sides) / shape.cell).map((columns) => ({ rows, columns })),
  );
  return blocks.map(({ rows, columns }, index) => {
    const parts = blocks.length;
    const title = parts > 1 ? say("part", { title: name, part: index + 1, parts }) : name;
    return {
      title,
      width: sides + columns.length * shape.cell,
      height: HEADINGS + rows.length * row,
      isCurrent: true,
      isMain: false,
      has: (player) => rows.some((each) => each.player_id === player),
      draw: (followed) => drawGrid(title, rows, columns, shape, followed),
    };
  });
}

/**
 * @param {"col" | "row"} scope
 * @param {string} className
 * @param {(Node | string | false)[]} children
 */
function heading(scope, className, ...children) {
  return Object.assign(box("th", className, ...children), { scope });
}

/**
 * @param {string} title
 * @param {Row[]} rows
 * @param {Row[]} columns
 * @param {Shape} shape
 * @param {number | null} followed
 */
function drawGrid(title, rows, columns, shape, followed) {
  /** @type {(scope: "col" | "row", player: Row) => HTMLElement} */
  const nameCell = (scope, { player_id, number, label, dropped }) => {
    const content = box(
      "span",
      "cross-who",
      unspoken(element("span", "cross-number", `${number}`)),
      flagged(fitted(label, player_id === followed), { dropped }),
      dropped && spoken(say("dropped")),
    );
    const cell = heading(scope, `cross-${scope}`, content);
    cell.dataset.follow = `${player_id}`;
    return flagged(cell, { followed: player_id === followed });
  };
  const totals = shape.ranked ? [...(shape.points ? ["points"] : []), "rank"] : [];
  const head = box(
    "tr",
    "",
    heading("col", "cross-corner", spoken(say("player"))),
    ...columns.map((player) => nameCell("col", player)),
    ...totals.map((name) => heading("col", `cross-${name}`, element("span", "", say(name)))),
  );
  const lines = rows.map((row) => {
    const line = box(
      "tr",
      "",
      nameCell("row", row),
      ...columns.map((other) =>
        flagged(drawCell(row, other, shape), { followed: other.player_id === followed }),
      ),
      shape.points !== null &&
        element("td", "cross-points", row.points ? shape.points.show(row) : ""),
      shape.ranked && element("td", "cross-rank", `${row.rank ?? ""}`),
    );
    return flagged(line, { followed: row.player_id === followed });
  });
  const table = box(
    "table",
    shape.lettered ? "cross lettered" : "cross",
    element("caption", "hidden-label", title),
    box("thead", "", head),
    box("tbody", "", ...lines),
  );
  const { name, cell, tight } = shape;
  return measured(table, {
    name,
    cell,
    tight,
    rows: rows.length,
    columns: columns.length,
    totals: totals.length,
    lines: shape.lines,
  });
}

/**
 * @param {Row} row
 * @param {Row} other
 * @param {Shape} shape
 */
function drawCell(row, other, { lettered }) {
  if (row === other) return element("td", "cross-self");
  const marks = (row.met.get(other.player_id) ?? []).flatMap(({ verdict, mark, letter, said }) => [
    unspoken(
      Object.assign(element("span", `cross-mark ${verdict}`, lettered ? letter : mark), {
        title: said,
      }),
    ),
    spoken(said),
  ]);
  if (marks.length) return box("td", "cross-cell", ...marks);
  const isVoid = row.dropped || other.dropped;
  return box(
    "td",
    "cross-cell",
    isVoid && unspoken(element("span", "", "–")),
    spoken(say("not_played")),
  );
}
