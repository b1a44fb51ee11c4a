/** Draws a bracket: lists of tables, which the stylesheet sets out as a tree, and lines between. */

import { element } from "../dom.js";
import { bySide } from "../sides.js";
import { widthInEms } from "../text-width.js";
import { Graph, isDecided, isInPlay } from "./bracket-graph.js";
import { layOut, sizeOf } from "./bracket-layout.js";
import { nameOf, story } from "./bracket-words.js";
import { box, fitted, flagged, measured, say, spoken, unspoken } from "./markup.js";

/** @import {Layout, Placed} from "./bracket-layout.js" */
/** @import {Bracket, Drawing, Room, Sheet, TreeSeat, TreeTable} from "./data.js" */

// The share of a column that its lines take, as in bracket.css.
const GUTTER = 0.1;

/**
 * @param {Bracket} bracket
 * @returns {Drawing}
 */
export function bracketDrawing(bracket) {
  const graph = new Graph(bracket);
  return {
    title: say("bracket"),
    players: graph.players,
    sheets: (room) => sheets(graph, room),
    story: (player) => story(graph, player),
    key: () =>
      box(
        "p",
        "picture-key",
        box(
          "span",
          "",
          element("span", "tree-number playing", say("playing_mark", { table: 1 })),
          say("in_play_at"),
        ),
        box("span", "", element("span", "tree-score goes-on", "✓"), say("goes_on")),
      ),
  };
}

/**
 * @param {Graph} graph
 * @param {Room} room
 * @returns {Sheet[]}
 */
function sheets(graph, room) {
  const ends = ["main", "lower"].flatMap(
    (side) => graph.bracket.tables.filter((table) => graph.side(table) === side).at(-1) ?? [],
  );
  return ends.flatMap((root) => {
    const side = say(ends.length > 1 ? graph.side(root) : "bracket");
    const layouts = layOut(graph, root, room);
    const [closing, parts] = [tablesIn(layouts[layouts.length - 1]), layouts.length - 1];
    return layouts.map((layout, index) => {
      const [tables, isMain] = [tablesIn(layout), index === parts];
      const part = isMain ? "closing" : parts > 1 ? "part" : "opening";
      return {
        ...sizeOf(layout),
        title: parts ? say(part, { title: side, part: index + 1, parts }) : side,
        isCurrent: isMain || tables.some((table) => isUnderWay(table) && !closing.includes(table)),
        isMain,
        has: (player) =>
          tables.some(({ seats }) => seats.some((seat) => seat.player_id === player)),
        draw: (followed) => drawTree(graph, layout, followed),
      };
    });
  });
}

/** @param {Layout} layout */
function tablesIn({ placed }) {
  return placed.map(({ table }) => table);
}

/** @param {TreeTable} table */
function isUnderWay(table) {
  return !isDecided(table) && table.seats.some((seat) => seat.player_id);
}

/**
 * @param {Graph} graph
 * @param {Layout} layout
 * @param {number | null} followed
 */
function drawTree(graph, layout, followed) {
  const path = graph.path(followed);
  const steps = [...new Set(layout.placed.map(({ table }) => table.step))].sort((a, b) => a - b);
  const lists = steps.flatMap((step) => {
    const placed = layout.placed.filter(({ table }) => table.step === step);
    const [{ column, top, table }] = placed;
    const isThird = graph.side(table) === "third";
    const heading = element("h4", isThird ? "tree-step third" : "tree-step", graph.title(step));
    const items = placed.map(({ table, top }) =>
      flagged(measured(drawTable(graph, table, followed), { top }), {
        reached: path.reached.includes(table),
        current: path.current === table,
        ahead: path.ahead.includes(table),
      }),
    );
    return [
      measured(heading, { column, top }),
      measured(box("ol", "tree-tables", ...items), { column }),
    ];
  });
  const tree = box("div", "tree", drawLines(graph, layout, path), ...lists);
  const columns = layout.steps.length;
  if (layout.plaque !== null) {
    tree.append(measured(drawPlaque(graph), { column: columns - 1, top: layout.plaque }));
  }
  const scores = layout.placed.flatMap(({ table }) => table.seats.map((seat) => seat.score ?? ""));
  const score = Math.max(...scores.map((each) => widthInEms(each, 700)));
  return measured(tree, { columns, score, rows: layout.rows });
}

/** @param {Graph} graph */
function drawPlaque(graph) {
  const { champion } = graph.bracket;
  const winners = graph
    .path(champion)
    .reached.at(-1)
    ?.seats.filter((seat) => seat.goes_on);
  const name = winners?.map((seat) => seat.label).join(" & ");
  const plaque = box(
    "p",
    "tree-plaque",
    element("span", "", say("champion")),
    name ? box("strong", "", fitted(name, true)) : spoken(say("undecided")),
  );
  return flagged(plaque, { won: name });
}

/**
 * @param {Graph} graph
 * @param {TreeTable} table
 * @param {number | null} followed
 */
function drawTable(graph, table, followed) {
  const playing = isInPlay(table);
  const note = playing && `${say("in_play")}, ${say("table", table)}`;
  const number = playing ? say("playing_mark", table) : `#${table.number}`;
  const seats = bySide(table.seats).flatMap((side) =>
    side.map((seat, i) => flagged(drawSeat(graph, table, seat, followed), { partner: i > 0 })),
  );
  const item = box(
    "li",
    "tree-table",
    spoken([say("numbered", table), note].filter(Boolean).join(", ")),
    // Nothing refers to a table once it is decided, and its scores need the room.
    !isDecided(table) && unspoken(flagged(element("span", "tree-number", number), { playing })),
    box("div", "tree-seats", ...seats),
  );
  item.dataset.table = `${table.number}`;
  return flagged(item, { playing, "if-needed": table.if_needed });
}

/**
 * @param {Graph} graph
 * @param {TreeTable} table
 * @param {TreeSeat} seat
 * @param {number | null} followed
 */
function drawSeat(graph, table, seat, followed) {
  const { player_id, seed, score, place, forfeit, goes_on } = seat;
  const name = table.if_needed ? say("if_needed") : nameOf(graph, seat);
  const unscored = table.seats.length > 2 && place ? `${place}.` : goes_on ? "✓" : "";
  const said = [
    name,
    player_id && seed && say("seed", { seed }),
    forfeit ? say("forfeit") : score !== null && say("score", { score }),
    place && table.seats.length > 2 && say("place", { place }),
    goes_on ? say(graph.next(table) ? "goes_on" : "won") : place && isDecided(table) && say("lost"),
  ];
  const mark = element("span", "tree-score", forfeit ? say("forfeit_mark") : (score ?? unscored));
  const row = box(
    "p",
    "tree-seat",
    spoken(said.filter(Boolean).join(", ")),
    Boolean(player_id && seed) && unspoken(element("span", "tree-seed", `${seed}`)),
    unspoken(fitted(name, goes_on)),
    unspoken(flagged(mark, { "goes-on": goes_on, blank: !mark.textContent })),
  );
  if (player_id) row.dataset.follow = `${player_id}`;
  return flagged(row, {
    unknown: !player_id,
    through: goes_on,
    beaten: isDecided(table) && (place || forfeit) && !goes_on,
    followed: player_id && player_id === followed,
  });
}

/**
 * One path for each kind of line, in columns and rows, which the stylesheet stretches.
 * @param {Graph} graph
 * @param {Layout} layout
 * @param {ReturnType<Graph["path"]>} path
 */
function drawLines(graph, { placed, steps, rows }, { reached, current, ahead }) {
  const where = new Map(placed.map((each) => [each.table, each]));
  const middle = (/** @type {Placed} */ { table, top }) => top + table.seats.length / 2;
  const lines = { plain: "", ahead: "", reached: "" };
  for (const to of placed) {
    for (const from of graph.sources(to.table).flatMap((table) => where.get(table) ?? [])) {
      const [start, bend] = [from.column + 1 - GUTTER, to.column - GUTTER / 2];
      const isWinners = graph.next(from.table) === to.table;
      const isReached = reached.includes(from.table) && reached.includes(to.table);
      // Runners-up cross over to distant tables, and lines for all of them would be a tangle.
      if (!isWinners && !isReached) continue;
      const way = isWinners
        ? `H${bend}V${middle(to)}H${to.column}`
        : `C${bend} ${middle(from)} ${bend} ${middle(to)} ${to.column} ${middle(to)}`;
      const isAhead =
        isWinners && ahead.includes(to.table) && [current, ...ahead].includes(from.table);
      lines[isReached ? "reached" : isAhead ? "ahead" : "plain"] +=
        `M${start} ${middle(from)}${way}`;
    }
  }
  const paths = Object.entries(lines).map(([kind, d]) => svg("path", { class: kind, d }));
  const viewBox = `0 0 ${steps.length - GUTTER} ${rows}`;
  const drawn = svg("svg", { class: "tree-lines", viewBox, preserveAspectRatio: "none" });
  drawn.append(...paths);
  return unspoken(drawn);
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function svg(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}
