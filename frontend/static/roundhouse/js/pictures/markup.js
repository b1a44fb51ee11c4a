/** What the drawings are made of. Their words are in templates/pictures/words.html. */

import { element, one } from "../dom.js";
import { widthInEms } from "../text-width.js";

/** @import {Outcome} from "./data.js" */

/** @type {DOMStringMap | undefined} A page has them only once it has a picture. */
let words;

/**
 * @param {string} name
 * @param {Record<string, unknown>} values
 */
export function say(name, values = {}) {
  words ??= one("#picture-words").dataset;
  return (words[name] ?? "").replace(/\{(\w+)\}/g, (_whole, key) => String(values[key]));
}

/**
 * @param {Outcome} own
 * @param {Outcome} other
 */
export function scoreOf(own, other) {
  if (own.score === null || other.score === null || own.forfeit || other.forfeit) return "";
  // A dash between negative numbers cannot be read.
  return [own.score, other.score].join(`${own.score}${other.score}`.includes("-") ? " : " : "–");
}

/**
 * @param {string} text
 * @param {string} score Empty if there is none.
 */
export function withScore(text, score) {
  return score ? say("with_score", { text, score }) : text;
}

/**
 * @param {string[]} items
 * @param {"conjunction" | "disjunction"} type
 */
export function inWords(items, type = "conjunction") {
  return new Intl.ListFormat(document.documentElement.lang, { type }).format(items);
}

/**
 * @param {string} text
 * @param {string[]} partners
 */
export function withPartners(text, partners) {
  return partners.length ? say("with_partners", { players: inWords(partners), text }) : text;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string | false)[]} children
 */
export function box(tag, className, ...children) {
  const made = element(tag, className);
  made.append(...children.filter((child) => child !== false));
  return made;
}

/** @param {string} text */
export function spoken(text) {
  return element("span", "hidden-label", text);
}

/**
 * Screen readers are told the same in other words.
 * @template {Element} Drawn
 * @param {Drawn} drawn
 */
export function unspoken(drawn) {
  drawn.setAttribute("aria-hidden", "true");
  return drawn;
}

/**
 * @param {HTMLElement} target
 * @param {Record<string, number>} figures For the stylesheet to work with.
 */
export function measured(target, figures) {
  for (const [name, value] of Object.entries(figures)) {
    target.style.setProperty(`--${name}`, `${Math.round(value * 1000) / 1000}`);
  }
  return target;
}

/**
 * Each name that is true becomes a class.
 * @param {HTMLElement} target
 * @param {Record<string, unknown>} flags
 */
export function flagged(target, flags) {
  target.classList.add(...Object.keys(flags).filter((name) => flags[name]));
  return target;
}

/**
 * A name, which the stylesheet makes smaller where it would not fit.
 * @param {string} name
 */
export function fitted(name, isBold = false) {
  const text = measured(element("span", "", name), { ems: widthInEms(name, isBold ? 700 : 400) });
  return Object.assign(box("span", "picture-name", text), { title: name });
}

/**
 * In as few runs as there can be with at most so many in each, of about equal length.
 * @template T
 * @param {T[]} items
 * @param {number} most
 */
export function inRuns(items, most) {
  const count = Math.ceil(items.length / Math.max(1, Math.floor(most)));
  const length = Math.ceil(items.length / count);
  return Array.from({ length: count }, (_, run) => items.slice(run * length, (run + 1) * length));
}

/**
 * Makes `parent` hold the like of `fresh`, touching only what differs, so that scrolling, focus and
 * a screen reader's place all stay. htmx's morph sets `style` attributes, which the policy forbids.
 * @param {Element} parent
 * @param {Node[]} fresh
 */
export function patch(parent, fresh) {
  const old = [...parent.childNodes];
  for (const spare of old.slice(fresh.length)) spare.remove();
  for (const [index, node] of fresh.entries()) {
    if (old[index]) patchNode(old[index], node);
    else parent.append(node);
  }
}

/**
 * @param {ChildNode} was
 * @param {Node} node
 */
function patchNode(was, node) {
  if (was.isEqualNode(node)) return;
  if (!(was instanceof Element && node instanceof Element) || was.tagName !== node.tagName) {
    return was.replaceWith(node);
  }
  for (const name of was.getAttributeNames()) {
    if (!node.hasAttribute(name)) was.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (name === "style") /** @type {HTMLElement} */ (was).style.cssText = value;
    else if (was.getAttribute(name) !== value) was.setAttribute(name, value);
  }
  patch(was, [...node.childNodes]);
}
