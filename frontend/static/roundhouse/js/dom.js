/** Small typed helpers for the page. */

/**
 * An element that the template is known to have.
 * @param {string} selector
 * @param {ParentNode} within
 */
export function one(selector, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return found;
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {string} text
 */
export function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** @param {string} id */
export function fromTemplate(id) {
  const template = /** @type {HTMLTemplateElement} */ (one(`#${id}`));
  return /** @type {HTMLElement} */ (one("*", template.content).cloneNode(true));
}

/** @param {string} html */
export function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

/**
 * Listens on the document, so that it outlives each refresh of the page.
 * @template {keyof DocumentEventMap} Type
 * @param {Type} type
 * @param {string} selector
 * @param {(target: HTMLElement, event: DocumentEventMap[Type]) => void} handle
 */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const target = event.target instanceof Element && event.target.closest(selector);
    if (target instanceof HTMLElement) handle(target, event);
  });
}

/**
 * Makes `rows` the children of `list`, and slides each from where it was.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} rows
 */
export function arrange(list, rows) {
  if (rows.length === list.children.length && rows.every((row, i) => list.children[i] === row)) {
    return;
  }
  const focused = document.activeElement;
  const moving = rows.filter((row) => row.isConnected);
  const before = moving.map((row) => row.getBoundingClientRect());
  list.replaceChildren(...rows);
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const after = moving.map((row) => row.getBoundingClientRect());
  moving.forEach((row, i) => {
    const [x, y] = [before[i].left - after[i].left, before[i].top - after[i].top];
    if (!x && !y) return;
    const path = [{ transform: `translate(${x}px, ${y}px)` }, { transform: "none" }];
    row.animate(path, { duration: 600, easing: "ease-in-out" });
  });
}

/** The order of the server's `name_order`, whatever the browser's language. */
export const byName = new Intl.Collator("en");

/** @param {HTMLElement} list */
export function childrenByKey(list) {
  return new Map(all(":scope > [data-key]", list).map((row) => [row.dataset.key, row]));
}

/** `crypto.randomUUID` is withheld over plain HTTP. */
export function newId() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("-");
}

/** @param {(string | number)[]} items */
export function listOf(items) {
  const style = new Intl.ListFormat(document.documentElement.lang, { style: "narrow" });
  return style.format(items.map(String));
}

/**
 * Frames carry some words in every language.
 * @template T
 * @param {Record<string, T>} versions
 */
export function inPageLanguage(versions) {
  return versions[document.documentElement.lang] ?? Object.values(versions)[0];
}

/** @param {string} text */
export function searchable(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
}
