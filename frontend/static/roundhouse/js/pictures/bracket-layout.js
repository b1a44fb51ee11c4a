/** Where a bracket's tables go, and how one that is too large is shared out between sheets. */

/** @import {Graph} from "./bracket-graph.js" */
/** @import {Room, TreeTable} from "./data.js" */
/** @typedef {{table: TreeTable, feeders: Branch[], rows: number}} Branch */
/** @typedef {{table: TreeTable, column: number, top: number}} Placed `top` is in rows of one seat. */
/** @typedef {{placed: Placed[], steps: number[], rows: number, plaque: number | null}} Layout */

// In ems, as in bracket.css.
const ROW = 1.3;
const COLUMN = 11;
const HEADINGS = 1.6;
// In rows.
const GAP = 0.3;
const PLAQUE = 2.6;
const THIRD_PLACE_HEADING = 1.5;

/** @param {Layout} layout */
export function sizeOf({ steps, rows }) {
  return { width: steps.length * COLUMN, height: rows * ROW + HEADINGS };
}

/**
 * The sheets of the side that ends at `root`. Each tier begins with the step that the one before
 * ended with, and the last sheet reaches as far back as it has room for.
 * @param {Graph} graph
 * @param {TreeTable} root
 * @param {Room} room
 */
export function layOut(graph, root, room) {
  const fits = (/** @type {Branch[]} */ branches) => {
    const { width, height } = sizeOf(place(graph, branches));
    return width <= room.width && height <= room.height;
  };
  const { steps } = place(graph, [grow(graph, root, 0)]);
  const from = (/** @type {number} */ column) => grow(graph, root, steps[column]);
  /** @type {Branch[][]} */
  const sheets = [];
  let first = 0;
  while (first < steps.length - 2 && !fits([from(first)])) {
    let last = first + 1;
    const tree = from(first);
    while (upTo(tree, steps[last + 1]).every((branch) => fits([branch]))) last += 1;
    sheets.push(...packed(upTo(tree, steps[last]), fits));
    first = last;
  }
  while (first > 0 && fits([from(first - 1)])) first -= 1;
  return [...sheets, [from(first)]].map((branches) => place(graph, branches));
}

/**
 * A table and all those whose winners lead to it, back to a step.
 * @param {Graph} graph
 * @param {TreeTable} table
 * @param {number} firstStep
 * @returns {Branch}
 */
function grow(graph, table, firstStep) {
  const feeders = graph
    .sources(table)
    .filter((source) => source.step >= firstStep && graph.next(source) === table)
    .map((source) => grow(graph, source, firstStep));
  return { table, feeders, rows: Math.max(table.seats.length + GAP, rowsOf(feeders)) };
}

/** @param {Branch[]} branches */
function rowsOf(branches) {
  return branches.reduce((sum, branch) => sum + branch.rows, 0);
}

/**
 * What is left of a branch without the steps after this one.
 * @param {Branch} branch
 * @param {number} step
 * @returns {Branch[]}
 */
function upTo(branch, step) {
  return branch.table.step <= step ? [branch] : branch.feeders.flatMap((each) => upTo(each, step));
}

/**
 * @param {Branch[]} branches
 * @param {(branches: Branch[]) => boolean} fits
 */
function packed(branches, fits) {
  /** @type {Branch[][]} */
  const sheets = [];
  for (const branch of branches) {
    const last = sheets.at(-1);
    if (last && fits([...last, branch])) last.push(branch);
    else sheets.push([branch]);
  }
  return sheets;
}

/**
 * Each branch has a band of its own, so that no line passes behind a table.
 * @param {Graph} graph
 * @param {Branch[]} branches
 * @returns {Layout}
 */
function place(graph, branches) {
  /** @type {{table: TreeTable, top: number}[]} */
  const tops = [];
  /** @type {(branches: Branch[], start: number) => number[]} Gives the middle of each. */
  const stack = (branches, start) => {
    let band = start;
    return branches.map(({ table, feeders, rows }) => {
      const fed = stack(feeders, band + (rows - rowsOf(feeders)) / 2);
      const middle = fed.length ? (fed[0] + fed[fed.length - 1]) / 2 : band + (rows - GAP) / 2;
      tops.push({ table, top: middle - table.seats.length / 2 });
      band += rows;
      return middle;
    });
  };
  stack(branches, 0);
  const steps = [...new Set(tops.map(({ table }) => table.step))].sort((a, b) => a - b);
  const placed = tops.map((each) => ({ ...each, column: steps.indexOf(each.table.step) }));

  // The final has the champion's plaque above it, and the table for third place below.
  const last = placed[placed.length - 1];
  const isFinal = graph.side(last.table) === "main" && !graph.next(last.table);
  const third = isFinal && graph.bracket.tables.find((table) => graph.side(table) === "third");
  if (third) {
    const top = last.top + last.table.seats.length + THIRD_PLACE_HEADING;
    placed.push({ table: third, column: last.column, top });
  }
  const shift = isFinal ? Math.max(0, PLAQUE - last.top) : 0;
  for (const each of placed) each.top += shift;
  const rows = Math.max(...placed.map(({ table, top }) => top + table.seats.length));
  return { placed, steps, rows, plaque: isFinal ? last.top - PLAQUE : null };
}
