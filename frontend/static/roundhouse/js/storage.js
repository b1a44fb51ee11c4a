/** Local storage. Where a browser blocks it, things last only as long as the page does. */

/** @type {Map<string, string>} */
const unstored = new Map();

/** @param {string} key */
export function kept(key) {
  try {
    return JSON.parse(unstored.get(key) ?? localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Every value whose key starts with `prefix`.
 * @param {string} prefix
 */
export function keptUnder(prefix) {
  const keys = [...new Set([...unstored.keys(), ...storedKeys()])];
  return keys.flatMap((key) => (key.startsWith(prefix) && kept(key)) || []);
}

function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/**
 * @param {string} key
 * @param {unknown} value Null forgets it.
 */
export function keep(key, value) {
  unstored.delete(key);
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch {
    if (value !== null) unstored.set(key, JSON.stringify(value));
  }
}
