/** The projector. It always has something to show, and pages through it by itself. */

import { all, arrange, byName, childrenByKey, element, inPageLanguage, one } from "../dom.js";
import { leadColumn } from "../figures.js";
import { ladderLists } from "../ladder-slides.js";
import { inWords } from "../pictures/markup.js";
import { pictureSlides } from "../pictures/slides.js";
import { drawPodium } from "../podium.js";
import { follow, tick } from "../room.js";
import { bySide, companyOf } from "../sides.js";
import { widthInEms } from "../text-width.js";

/** @import {PictureFrame, Player, Room, Round, Row, Seat, Seating, Standings} from "../frames.js" */
/** @typedef {{key: string, position?: string, name: string, value: string, seat?: string,
 *   note?: string}} Line */
/** @typedef {{kind: string, title: string, lines: Line[], rows: number, round?: number | null,
 *   method?: string, drawIn?: (target: HTMLElement) => void}} Slide A picture has `drawIn`, and no lines. */

const SLIDE_MS = 10_000;
const MOST_CLOCKS = 5;
const MOST_TABLES_NAMED = 4;
/** @type {Record<string, number>} In units of screen.css, with room for a rank or for bold. */
const NAME_SIZES = { seating: 2.15, ranks: 3.1, rungs: 2.4, challenges: 2.4, large: 4 };
// A note's size beside its name's.
const NOTE_SIZE = 0.62;
// As NAME_SIZES, for a name that is broken into two smaller lines.
const BROKEN_NAME_SIZE = 1.2;
const slide = one("#slide");
const pictureSlide = one("#picture-slide");
const onlyThePicture = new URLSearchParams(location.search).get("only") === "picture";
const hold = one("#hold");
const words = /** @type {Record<string, string>} */ (slide.dataset);
/** @type {{standings: Standings, seating: Seating, room: Room, picture: PictureFrame} & Record<string, any>} */
export const state = JSON.parse(one("#frames").textContent ?? "");
/**
 * A game adds to these for a stage that runs itself. Each answers null at any other time.
 * @type {(() => {takeover: Slide[], pictures: Slide[], finalTitle: string, notice: string} | null)[]}
 */
export const gamesParts = [];
const gamesPart = () => gamesParts.map((part) => part()).find(Boolean);
let showing = 0;
let timer = 0;

/** @param {Round} shown */
function roundTitle({ round, heat, names, room }) {
  const label = (heat ? words.heat : words.round).replace("{round}", `${heat ?? round}`);
  return [...new Set([label, inPageLanguage(names), room])].filter(Boolean).join(" · ");
}

const roundsOverlap = () => Boolean(state.seating.as_one && state.seating.beside.length);
/** @param {Round} shown */
const unfinished = (shown) => shown.tables.filter((each) => each.status !== "accepted");

/**
 * A bracket's rounds overlap, and the room needs one list of the tables that are in play.
 * @param {Round[]} rounds
 */
function tablesInPlay(rounds) {
  if (!roundsOverlap()) return [...rounds.flatMap(seatingSlides), ...rounds.flatMap(seriesSlides)];
  const tables = rounds.flatMap(unfinished).sort((a, b) => a.number - b.number);
  const together = { ...state.seating, tables, byes: [] };
  const gamesWon = words.series.replace("{round}", words.in_play);
  return [
    ...seatingSlides(together).map((each) => ({ ...each, title: words.in_play, round: null })),
    ...seriesSlides(together).map((each) => ({ ...each, title: gamesWon, round: null })),
  ];
}

/**
 * @param {string[]} partners
 * @param {string[]} opponents
 */
function withAndAgainst(partners, opponents) {
  const names = { partners, opponents };
  return words[partners.length ? "with" : "alone"].replace(
    /\{(partners|opponents)\}/g,
    (_field, /** @type {keyof typeof names} */ who) => inWords(names[who]),
  );
}

/**
 * Whoever plays at a seat, with their company. Each of a fixed pair looks for their own name.
 * @param {Player & {side?: number | null}} own
 * @param {Seat[]} seats
 */
function peopleAt(own, seats = []) {
  const { player_id, label, members } = own;
  const { partners, opponents } = companyOf(seats, own);
  const labels = (/** @type {Player[]} */ players) => players.flatMap((x) => x.members ?? x.label);
  if (!members) {
    const hasSides = bySide(seats).length < seats.length;
    const note = hasSides ? withAndAgainst(labels(partners), labels(opponents)) : "";
    return [{ key: `seat-${player_id}`, name: label, note }];
  }
  return members.map((name, i) => ({
    key: `seat-${player_id}-${i}`,
    name,
    note: opponents.length ? withAndAgainst([members[1 - i]], labels(opponents)) : label,
  }));
}

/** @param {Round} shown */
function seatingSlides(shown) {
  const { round, tables, byes, sitting_out } = shown;
  const resting = (/** @type {Player[]} */ players, /** @type {string} */ value) =>
    players.flatMap((player) => peopleAt(player)).map((person) => ({ ...person, value }));
  const lines = [
    ...tables.flatMap(({ number, seats }) =>
      seats.flatMap((seat, i) =>
        peopleAt(seat, seats).map((x) => ({
          ...x,
          value: `${number}`,
          seat: seat.seat_name ? `\u2009${seat.seat_name}` : `/${i + 1}`,
        })),
      ),
    ),
    ...resting(byes, words.bye),
    ...resting(sitting_out, words.sitting_out),
  ].sort((a, b) => byName.compare(a.name, b.name));
  const title = words.seating.replace("{round}", () => roundTitle(shown));
  return paged("seating", title, lines).map((each) => ({ ...each, round }));
}

/**
 * The games won so far, or in the end, at each table that plays a series.
 * @param {Round} shown
 */
function seriesSlides(shown) {
  const lines = shown.tables
    .filter(({ games_to_win, seats }) => games_to_win && seats.some(({ score }) => score))
    .map(({ number, status, seats }) => ({
      key: `series-${number}`,
      position: `${number}.`,
      name: bySide(seats)
        .map((side) => side.map(({ label }) => label).join(" & "))
        .join(" – "),
      value:
        bySide(seats)
          .map((side) => side.find((seat) => seat.score)?.score ?? "✗")
          .join("–") + (status === "accepted" ? " ✓" : ""),
    }));
  const title = words.series.replace("{round}", () => roundTitle(shown));
  return paged("ranks", title, lines).map((each) => ({ ...each, round: shown.round }));
}

/**
 * @param {Row[]} rows
 * @param {string} metric
 * @returns {Line[]}
 */
function rankLines(rows, metric) {
  const { stage, stage_names } = state.standings;
  // Figures from different stages do not compare, nor does a place at a table say much.
  const byStage = (/** @type {Row} */ row) => row.stage !== stage || metric === "mean_place";
  const isPlace = metric === "mean_place" && rows.every((row) => row.games <= 1);
  const compared = rows.filter((row) => !row.stage || !byStage(row));
  const lead = leadColumn(compared, metric);
  const figure = (/** @type {Row} */ row) => (isPlace ? "" : lead.show(row));
  return rows.map((row) => ({
    key: row.player_id ? `player-${row.player_id}` : `team-${row.team_id}`,
    position: `${row.rank ?? "–"}`,
    name: row.label,
    value: row.stage && byStage(row) ? inPageLanguage(stage_names)[row.stage] : figure(row),
  }));
}

/**
 * @param {string} title
 * @param {string} group Empty for those who are not ranked within one.
 */
function rankSlides(title, group) {
  const { results, rank_by } = state.standings;
  const rows = results.filter((row) => (row.group ?? "") === group);
  const heading = group ? `${title} · ${words.group.replace("{group}", group)}` : title;
  return paged("ranks", heading, rankLines(rows, rank_by[0]));
}

/** Those who are still in the running. */
function chanceSlides() {
  /** @type {import("../frames.js").EveryonesChances | null} */
  const shown = state.chances?.shown;
  return (shown?.lists ?? []).flatMap(({ title, rows }) => {
    const lines = rows
      .filter((row) => row.status !== "out")
      .map((row) => ({ key: `chance-${row.player_id}`, name: row.label, value: row.text }));
    const heading = [shown?.title, title].filter(Boolean).join(" · ");
    return paged("ranks", heading, lines).map((each) => ({ ...each, method: shown?.method }));
  });
}

/** The `--unit` of screen.css, in pixels. */
function unitSize() {
  return Number.parseFloat(getComputedStyle(document.body).fontSize) / 2.5;
}

/** @returns {Slide[]} */
function pictures() {
  if (!state.picture.kind) return [];
  const made = pictureSlides(state.picture, one("main"), {
    unit: unitSize(),
    isAlone: onlyThePicture,
  });
  return made.map((each) => ({ ...each, kind: "picture", lines: [], rows: 0 }));
}

/**
 * Splits a list into slides of about equal length.
 * @param {string} kind
 * @param {string} title
 * @param {Line[]} lines
 * @returns {Slide[]}
 */
export function paged(kind, title, lines) {
  const unit = unitSize();
  const fit = Math.max(1, Math.floor(slide.clientHeight / (5 * unit)));
  const widthOf = (/** @type {Line} */ { name, note = "" }) =>
    Math.max(widthInEms(name), widthInEms(note) * NOTE_SIZE);
  const beyond = (text = "", usual = 0) => Math.max(0, widthInEms(text) - usual);
  const needs = (/** @type {Line} */ line, /** @type {number} */ part) =>
    widthOf(line) * (line.note ? 1 : part) + beyond(line.value, 2.5) + beyond(line.seat, 1.5);
  const columnsAt = (/** @type {number} */ part) => {
    const longest = Math.max(...lines.map((line) => needs(line, part)));
    const width = Math.max(kind === "seating" ? 25 : 36, 9 + longest * NAME_SIZES[kind]) * unit;
    return Math.max(1, Math.floor(slide.clientWidth / width));
  };
  // A long name takes two lines before it leaves the whole room with one column.
  const columns = Math.max(
    columnsAt(1),
    kind === "large" ? 1 : Math.min(2, columnsAt(BROKEN_NAME_SIZE / NAME_SIZES[kind])),
  );
  const pages = Math.ceil(lines.length / (fit * columns));
  const perPage = Math.ceil(lines.length / pages);
  const rows = Math.ceil(perPage / Math.ceil(perPage / fit));
  return Array.from({ length: pages }, (_, page) => {
    return { kind, title, rows, lines: lines.slice(page * perPage, (page + 1) * perPage) };
  });
}

/** @param {Round} shown */
function extraTime(shown) {
  const text = shown.tables
    .filter((table) => table.extra_seconds && table.status !== "accepted")
    .map(({ number, extra_seconds }) =>
      words.extra.replace("{table}", `${number}`).replace("{minutes}", `${extra_seconds / 60}`),
    )
    .join(" · ");
  return text && state.seating.beside.length ? `${roundTitle(shown)} · ${text}` : text;
}

/**
 * Heats in play together each have a clock, which shows only over that heat's tables.
 * @param {Slide | undefined} shown
 */
function chooseClock(shown) {
  const clock = one("header > [data-clock]");
  clock.dataset.round = `${shown?.round ?? ""}`;
  clock.style.visibility = state.seating.beside.length && !shown?.round ? "hidden" : "visible";
}

/** While a bracket's rounds overlap, each clock that has started is named after its tables. */
function drawTableClocks() {
  const rounds = roundsOverlap() ? [...state.seating.beside, state.seating] : [];
  const timed = rounds.filter(
    (each) => state.room.clocks[`${each.round}`]?.started && unfinished(each).length,
  );
  const items = timed.slice(0, MOST_CLOCKS).map((each) => {
    const numbers = unfinished(each).map(({ number }) => number);
    const tables = (numbers.length > 1 ? words.tables : words.table).replace(
      "{table}",
      numbers.join(", "),
    );
    const label =
      numbers.length > MOST_TABLES_NAMED ? words.round.replace("{round}", `${each.round}`) : tables;
    const clock = /** @type {HTMLElement} */ (one("header > [data-clock]").cloneNode());
    Object.assign(clock.dataset, { round: `${each.round}` });
    clock.style.visibility = "visible";
    const item = element("li", "", label);
    item.append(clock);
    return item;
  });
  one("#table-clocks").replaceChildren(...items);
  tick();
}

/** Null unless the stage in play is a ladder. Its last frame outlives a cut or a new format. */
function ladder() {
  const { stage } = state.standings;
  const isInPlay = state.ladder?.stage === stage && (stage > 1 || state.seating.round === null);
  return isInPlay ? ladderLists(state.ladder) : null;
}

/**
 * Once the event is finished, its podium comes first, unless a game announces the winner itself.
 * @returns {Slide[]}
 */
function slides() {
  const { podium, lead_name } = state.standings;
  if (!podium.length || onlyThePicture) return slidesOfPlay();
  const drawIn = (/** @type {HTMLElement} */ target) =>
    target.replaceChildren(drawPodium(podium, inPageLanguage(lead_name), words.group));
  const own = { kind: "podium", title: words.podium, lines: [], rows: 0, drawIn };
  return gamesPart()?.finalTitle ? [...slidesOfPlay(), own] : [own, ...slidesOfPlay()];
}

/** @returns {Slide[]} */
function slidesOfPlay() {
  const lists = ladder();
  if (lists) return lists.flatMap(({ kind, title, lines }) => paged(kind, title, lines));
  const own = gamesPart();
  if (own?.takeover.length) return own.takeover;
  const drawn = [...(own?.pictures ?? []), ...pictures()];
  if (onlyThePicture && drawn.length) return drawn;
  const finalTitle = own?.finalTitle || words.final;
  const { standings, seating, room } = state;
  const hasScores = (/** @type {string} */ status) => ["accepted", "playing"].includes(status);
  const played = standings.results.some((row) => row.games > 0);
  const statuses = seating.tables.map((table) => table.status);
  const waiting = room.clock !== null && statuses.some((status) => status !== "accepted");
  const inPlay = own ? !room.finished : waiting;
  const findingSeats = !own && inPlay && !room.clock?.started && !statuses.some(hasScores);
  const rounds = [...(inPlay || !played ? [seating] : []), ...seating.beside];
  // Nobody looks for a seat at a fixture, unless the standings have nothing else to show.
  const tables = "schedule" in words && (played || drawn.length) ? [] : tablesInPlay(rounds);
  // Players look for their way through a bracket from the start. A cross-table is empty then.
  const early = state.picture.kind === "bracket" || "schedule" in words ? drawn : [];
  if (findingSeats || !played) return [...tables, ...early];
  const title = room.finished ? finalTitle : words.standings;
  const players = [...standings.groups, ""].flatMap((group) => rankSlides(title, group));
  const teams = paged("ranks", words.teams, rankLines(standings.teams, standings.team_rank_by[0]));
  const ranks = standings.teams_lead ? [...teams, ...players] : [...players, ...teams];
  return [...tables, ...drawn, ...ranks, ...chanceSlides()];
}

/**
 * @param {Line} line
 * @param {HTMLElement} item
 */
function fill({ key, position, name, value, seat, note }, item) {
  const who = element("span", "name", name);
  if (note) who.append(element("small", "", note));
  Object.assign(item.dataset, { key, rank: position ?? "" });
  item.replaceChildren(
    ...(position ? [element("span", "position", position)] : []),
    who,
    element("span", "value", value),
    ...(seat ? [element("span", "seat", seat)] : []),
  );
  return item;
}

export function draw() {
  one("#event-name").textContent = state.room.name;
  one("#extra-time").textContent = [...state.seating.beside, state.seating]
    .filter(({ round }) => state.room.clocks[`${round}`])
    .map(extraTime)
    .filter(Boolean)
    .join("; ");
  const notice = gamesPart()?.notice ?? "";
  one("#stop").hidden = !notice;
  one("#stop").textContent = notice;
  const missing = state.standings.missing_results;
  one("#missing-results").hidden = !missing;
  one("#missing-results").textContent = words.missing.replace("{count}", `${missing}`);
  // Long announcements get smaller type, so that they leave the tables in view.
  const said = one("#announcements").textContent?.length ?? 0;
  one("#announcements").style.fontSize = `${Math.min(1, Math.sqrt(160 / (said + 1)) + 0.1)}em`;
  slide.hidden = state.seating.round === null && !ladder()?.some(({ lines }) => lines.length);
  pictureSlide.hidden = true;
  one("#welcome").hidden = !slide.hidden;
  // The title takes room, so it must be there before the list is measured.
  one("#slide-title").textContent = words.welcome;
  one("#chances-method").textContent = state.chances?.shown?.method ?? "";
  drawTableClocks();
  const deck = slides();
  showing %= deck.length || 1;
  one("#slide-number").textContent = `${showing + 1} / ${deck.length}`;
  hold.style.visibility = deck.length > 1 ? "visible" : "hidden";
  chooseClock(deck[showing]);
  one("#chances-method").style.visibility = deck[showing]?.method ? "visible" : "hidden";
  if (!deck.length) return;
  const { kind, title, lines, rows, drawIn } = deck[showing];
  one("#slide-title").textContent = title;
  if (drawIn && !slide.hidden) {
    [slide.hidden, pictureSlide.hidden] = [true, false];
    return drawIn(pictureSlide);
  }
  slide.className = kind;
  slide.style.setProperty("--rows", `${rows}`);
  const shown = childrenByKey(slide);
  const items = lines.map((line) => fill(line, shown.get(line.key) ?? element("li", "")));
  arrange(slide, items);
  const tooLong = all(".name:not(:has(small))", slide).filter((x) => x.scrollWidth > x.clientWidth);
  for (const name of tooLong) name.classList.add("long");
}

/** @param {number} index */
export function turnTo(index) {
  showing = index;
  draw();
  clearTimeout(timer);
  const held = () => hold.getAttribute("aria-pressed") === "true";
  timer = window.setTimeout(() => turnTo(held() ? showing : showing + 1), SLIDE_MS);
}

/** @type {import("../frames.js").Handlers} */
const handlers = {
  standings(frame) {
    state.standings = frame;
    draw();
  },
  picture(frame) {
    state.picture = frame;
    draw();
  },
  chances(frame) {
    state.chances = frame;
    draw();
  },
  ladder(frame) {
    state.ladder = frame;
    draw();
  },
  seating(frame) {
    const newRound = frame.round !== state.seating.round;
    state.seating = frame;
    if (newRound) turnTo(0);
    else draw();
  },
  room(frame) {
    const ended = frame.finished && !state.room.finished;
    state.room = frame;
    if (ended) turnTo(0);
    else draw();
  },
};
hold.addEventListener("click", () => {
  hold.setAttribute("aria-pressed", `${hold.getAttribute("aria-pressed") !== "true"}`);
});
document.addEventListener("keydown", ({ key }) => key === "ArrowRight" && turnTo(showing + 1));
window.addEventListener("resize", draw);
// By then the games' scripts, which import this one, have added their parts.
document.addEventListener("DOMContentLoaded", () => {
  follow(handlers);
  turnTo(0);
});
