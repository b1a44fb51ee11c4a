/** The board (games/empire_builder/table_map.py), and questions about its geometry. */

import { request } from "../roundhouse/js/page.js";

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{name: string, size: string, centre: number, mileposts: number[],
 *   goods: string[]}} City
 * @typedef {Point & {terrain: string, city: City | null, exits: Map<number, number>}} Post
 * @typedef {number | string} Place A milepost, or a city by name.
 * @typedef {[number, number]} Section
 * @typedef {[number, number][]} Outline
 * @typedef {{kind: string, cities: string[], river: string | null}} EventCard
 * @typedef {{bounds: number[], land: Outline[], lakes: Outline[], borders: Outline[],
 *   narrows: Outline[], rivers: {name: string, points: Outline}[]}} Scenery
 * @typedef {{posts: Post[], edges: Section[], cities: Map<string, City>, scenery: Scenery,
 *   events: Record<number, EventCard>, upgrades: Record<string, string[]>,
 *   prices: Record<string, number>}} Board
 */

/** The distance between neighbouring mileposts, in the map's units. */
export const STEP = 20;
const RETRY_MS = 2000;
const SLOW_NETWORK_MS = 60_000;

/** Empty until `loadBoard` is done. */
export const board = /** @type {Board} */ ({});

/**
 * Tries until the network lets it through.
 * @param {string} url
 * @param {(refusal: string) => void} [refused] Ends the trying, with what the server said.
 */
export async function fetchData(url, refused) {
  for (;;) {
    const reply = await request(url, {}, SLOW_NETWORK_MS).catch(() => null);
    if (reply?.response.ok) return JSON.parse(reply.html);
    if (reply?.response.status === 409 && refused) return refused(JSON.parse(reply.html).detail);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** @param {string} url */
export async function loadBoard(url) {
  const data = await fetchData(url);
  /** @type {Post[]} */
  const posts = data.mileposts.map((/** @type {[number, number, string]} */ [x, y, terrain]) => {
    return {
      x: Math.round(x * STEP * 10) / 10,
      y: y * STEP,
      terrain,
      city: null,
      exits: new Map(),
    };
  });
  Object.assign(board, data, { posts, cities: new Map() });
  board.edges.forEach(([a, b], edge) => {
    posts[a].exits.set(b, edge);
    posts[b].exits.set(a, edge);
  });
  for (const city of /** @type {City[]} */ (data.cities)) {
    board.cities.set(city.name, city);
    for (const at of city.mileposts) posts[at].city = city;
  }
}

/** @param {string} name */
export function cityNamed(name) {
  return /** @type {City} */ (board.cities.get(name));
}

/** @param {Place | null} place */
export function cityAt(place) {
  if (place === null) return null;
  return typeof place === "string" ? cityNamed(place) : board.posts[place].city;
}

/** @param {Place} place */
export function pointOf(place) {
  return board.posts[typeof place === "string" ? cityNamed(place).centre : place];
}

/** @param {string} good */
export function sourcesOf(good) {
  return [...board.cities.values()].filter((city) => city.goods.includes(good));
}

/**
 * @param {Point} from
 * @param {Point} to
 */
export function distance(from, to) {
  return Math.hypot(from.x - to.x, from.y - to.y);
}

/**
 * @template Item
 * @param {Iterable<Item>} items
 * @param {(item: Item) => number} measure
 */
export function least(items, measure) {
  /** @type {[Item | undefined, number]} */
  let best = [undefined, Number.POSITIVE_INFINITY];
  for (const item of items) {
    const size = measure(item);
    if (size < best[1]) best = [item, size];
  }
  return /** @type {Item} */ (best[0]);
}

/** @param {Point} point */
export function nearestPost(point) {
  return least(board.posts.keys(), (at) => distance(board.posts[at], point));
}

/** @param {Point} point */
export function nearestCity(point) {
  return least(board.cities.values(), (city) => distance(board.posts[city.centre], point));
}

/** @param {number[]} track */
export function postsOn(track) {
  return new Set(track.flatMap((edge) => board.edges[edge]));
}

/**
 * The mileposts after `from` on the straightest way to `to`, as far as there is land.
 * @param {number} from
 * @param {number} to
 */
export function straightLine(from, to) {
  const away = (/** @type {number} */ at) => distance(board.posts[at], board.posts[to]);
  const line = [];
  for (let at = from; at !== to; line.push(at)) {
    const next = least(board.posts[at].exits.keys(), away);
    if (next === undefined || away(next) >= away(at)) break;
    at = next;
  }
  return line;
}

/**
 * @param {number[]} path
 * @returns {Section[]}
 */
export function sectionsOf(path) {
  return path.slice(1).map((to, index) => [path[index], to]);
}
