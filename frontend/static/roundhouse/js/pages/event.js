/** The public pages. The first page of each list comes straight from the frames, with no request. */

import { catchUp, catchUpSoon } from "../catch-up.js";
import { publicChances } from "../chances.js";
import { all, arrange, childrenByKey, fromTemplate } from "../dom.js";
import { columnsOf } from "../figures.js";
import { pageVersion } from "../page.js";
import { follow } from "../room.js";
import { bySide } from "../sides.js";

/** @import {Column} from "../figures.js" */
/** @import {FirstTables, PictureFrame, Room, Row, Standings} from "../frames.js" */

// The chart, later pages and earlier rounds are drawn by the server, and can wait.
const REST_OF_PAGE_MS = 12_000;
// A race's tables, how far each player got, a podium and a new column are too, but cannot.
const SOON_MS = 2000;

/** @type {Standings | undefined} */
let standings;
/** @type {FirstTables | undefined} */
let seating;
let round = "";

/**
 * @param {HTMLElement} row
 * @param {Record<string, unknown>} values
 */
function fill(row, values) {
  for (const cell of all("[data-field]", row)) {
    const field = cell.dataset.field ?? "";
    const text = String(values[field] ?? "");
    if (cell.textContent !== text) cell.textContent = text;
  }
}

/**
 * @param {string} kind
 * @param {Row[]} rows
 * @param {Column[] | null} columns Null where the figures are not those of these rows.
 * @param {string} group
 */
function showRows(kind, rows, columns, group = "") {
  const body = document.getElementById(`standings-${kind}${group}`);
  if (!body) return;
  const shown = childrenByKey(body);
  const lines = rows.map((row) => {
    const key = String(row.player_id ?? row.team_id);
    const line = shown.get(key) ?? fromTemplate(`row-${kind}`);
    Object.assign(line.dataset, { key, rank: row.rank ?? "" });
    const drawn = all("[data-field]", line).map((cell) => [cell.dataset.field, cell.textContent]);
    const figures = columns?.map((column) => [column.key, column.show(row)]) ?? [];
    const who = { label: row.label, rank: row.rank ?? "–", ...(columns && { games: row.games }) };
    fill(line, { ...Object.fromEntries([...drawn, ...figures]), ...who });
    for (const link of all("a", line)) link.setAttribute("href", `${link.dataset.base}${key}/`);
    return line;
  });
  arrange(body, lines);
  if (!columns) return;
  const inUse = ["games", ...columns.filter(({ idle }) => !idle).map(({ key }) => key)];
  for (const cell of all(".figure", body.parentElement ?? body)) {
    const hidden = !inUse.includes(cell.dataset.field ?? cell.dataset.column ?? "games");
    if (cell.hidden !== hidden) cell.hidden = hidden;
  }
}

/**
 * A later place of a countback has a column only while it parts two neighbours.
 * @param {string} kind
 * @param {Column[] | null} columns
 */
function lacksColumn(kind, columns) {
  const table = all(`tbody[id^="standings-${kind}"]`)[0]?.parentElement;
  if (!(table && columns)) return false;
  return columns.some(({ key }) => !all(`[data-column="${key}"]`, table).length);
}

/** @param {Standings} frame */
function showStandings(frame) {
  standings = frame;
  if (frame.version <= pageVersion()) return;
  const [page] = all("[data-showing]");
  // Another stage or scoring has other columns, and staff see more than a frame holds.
  const showing = `${frame.stage} ${frame.top ?? ""} ${frame.rank_by} ${frame.groups}`;
  if (page && page.dataset.showing !== showing) return catchUp(frame);
  // An overall table has the first stage's figures, which stand still.
  const columns = frame.stage > 1 ? null : columnsOf(frame.results, frame.rank_by);
  for (const group of [...frame.groups, ""]) {
    const own = frame.results.filter((row) => (row.group ?? "") === group);
    showRows("players", own, columns, group);
  }
  const teamColumns = columnsOf(frame.teams, frame.team_rank_by);
  showRows("teams", frame.teams, teamColumns);
  const isIncomplete =
    all("#race-tables, .path, .podium").length > 0 ||
    lacksColumn("players", columns) ||
    lacksColumn("teams", teamColumns);
  catchUpSoon(frame, isIncomplete ? SOON_MS : REST_OF_PAGE_MS);
}

/** @param {FirstTables} frame */
function showScores(frame) {
  seating = frame;
  if (frame.version <= pageVersion()) return;
  for (const { round, tables } of [frame, ...frame.beside]) {
    const [list] = all(`[data-tables="${round}"][data-live]`);
    if (!list) continue;
    const shown = all("tr[data-key]", list);
    const seats = tables.flatMap((table) => bySide(table.seats).flat());
    if (shown.map((row) => row.dataset.key).join() !== seats.map((each) => each.player_id).join()) {
      return catchUp(frame);
    }
    seats.forEach((seat, i) => {
      const words = shown[i].closest("table")?.dataset;
      const unplayed = seat.forfeit ? words?.forfeit : seat.walkover && words?.walkover;
      fill(shown[i], { ...seat, score: unplayed ?? seat.score });
      shown[i].dataset.place = String(seat.place ?? "");
    });
    for (const { number, status } of tables) {
      for (const tag of all(`[data-table="${number}"] [data-status]`, list)) {
        tag.hidden = tag.dataset.status !== status;
      }
      for (const line of all(`[data-table="${number}"] [data-until-accepted]`, list)) {
        line.hidden = status === "accepted";
      }
    }
  }
}

/** @param {Room} frame */
function showRound(frame) {
  const now = `${frame.round} ${frame.finished}`;
  if (now !== round) catchUp(frame);
  round = now;
}

/** @type {Promise<typeof import("../pictures/viewer.js")> | undefined} */
let viewer;
/** @type {PictureFrame | undefined} */
let picture;

/** Most events have no picture, so its scripts wait until the page has one. */
async function drawPicture() {
  const [place] = all("#picture");
  if (!place) return;
  viewer ??= import("../pictures/viewer.js");
  (await viewer).showPicture("live" in place.dataset ? picture : undefined);
}

/** @param {PictureFrame} frame */
function keepPicture(frame) {
  picture = frame;
  drawPicture();
}

drawPicture();
follow({
  standings: showStandings,
  first_tables: showScores,
  room: showRound,
  ...publicChances(),
  ...(all("[data-showing]").length > 0 && { small_picture: keepPicture }),
});

// A refresh may have been rendered before the newest frames.
document.addEventListener("refreshed", () => {
  if (standings) showStandings(standings);
  if (seating) showScores(seating);
  drawPicture();
});
