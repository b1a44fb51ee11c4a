/** Figures as screens show them. tournaments/scoring/figures.py has the same rule, and says more. */

/** @typedef {Record<string, unknown>} Row */
/** @typedef {{key: string, idle: boolean, show: (row: Row) => string}} Column */
/** @typedef {string | null} Value */

const USUAL_DECIMALS = 2;
const USUAL_PLACES = 3;
/** @type {Record<string, string>} By the digits after the point. */
const SHARES = {
  5: "½",
  333333: "⅓",
  666667: "⅔",
  25: "¼",
  75: "¾",
  2: "⅕",
  4: "⅖",
  6: "⅗",
  8: "⅘",
  166667: "⅙",
  833333: "⅚",
  125: "⅛",
  375: "⅜",
  625: "⅝",
  875: "⅞",
};

/**
 * On the digits, since a float would round 1.005 down.
 * @param {string} value
 * @param {number} decimals
 */
function rounded(value, decimals) {
  const [whole, part = ""] = value.replace("-", "").split(".");
  const scaled = (BigInt(whole + part.padEnd(decimals + 1, "0").slice(0, decimals + 1)) + 5n) / 10n;
  const digits = `${scaled}`.padStart(decimals + 1, "0");
  const sign = scaled && value.startsWith("-") ? "-" : "";
  return sign + (decimals ? `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}` : digits);
}

/**
 * @param {Row} row
 * @param {string} metric
 * @param {number} place
 * @returns {Value}
 */
function exact(row, metric, place) {
  const value = /** @type {Value} */ (row[metric] ?? null);
  if (value && place) return value.split("-")[place - 1] ?? "0";
  return metric === "mean_place" && value === "0" ? null : value;
}

/**
 * @param {Value} value
 * @param {number} place
 * @param {number} decimals
 */
function shown(value, place, decimals) {
  if (value === null) return "–";
  const [whole, part] = value.split(".");
  if (place && !part) return whole;
  return place && SHARES[part] ? whole.replace(/^0/, "") + SHARES[part] : rounded(value, decimals);
}

/**
 * @param {Value[]} values
 * @param {number[]} parted The rows that must look different from the next.
 */
function decimalsFor(values, parted) {
  const longest = Math.max(0, ...values.map((value) => value?.split(".")[1]?.length ?? 0));
  for (let decimals = USUAL_DECIMALS; decimals < longest; decimals++) {
    const text = (/** @type {number} */ i) => shown(values[i], 0, decimals);
    if (parted.every((i) => text(i) !== text(i + 1))) return decimals;
  }
  return longest;
}

/**
 * @param {Row[]} rows In the order shown.
 * @param {string[]} rankBy
 */
export function columnsOf(rows, rankBy) {
  /** @type {Column[]} */
  const columns = [];
  const counts = rows.map((row) => `${row.countback}`.split("-").length);
  const places = Array.from({ length: Math.max(USUAL_PLACES, ...counts) }, (_, i) => i + 1);
  let level = [...rows.keys()].slice(0, -1);
  for (const metric of rankBy) {
    for (const place of metric === "countback" ? places : [0]) {
      const values = rows.map((row) => exact(row, metric, place));
      const parted = level.filter((i) => values[i] !== values[i + 1]);
      level = level.filter((i) => values[i] === values[i + 1]);
      if (!parted.length && place > USUAL_PLACES) continue;
      const decimals = decimalsFor(values, parted);
      columns.push({
        key: place ? `${metric}-${place}` : metric,
        idle: columns.length > 0 && values.every((value) => (value ?? "0") === "0"),
        show: (row) => shown(exact(row, metric, place), place, decimals),
      });
    }
  }
  return columns;
}

/**
 * For a list with room for one figure.
 * @param {Row[]} rows
 * @param {string} metric
 */
export function leadColumn(rows, metric) {
  return columnsOf(rows, [metric])[0];
}
