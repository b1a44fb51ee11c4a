/** Builds elements from data, and brings a part of the page into line with them. */

/**
 * @typedef {Record<string, string | number | boolean | null | undefined>} Attributes
 * @typedef {Node | string | false | null | undefined} Child
 */

/**
 * @template {Element} Made
 * @param {Made} made
 * @param {Attributes} attributes Those that are false or null are left out.
 * @param {Child[]} children Strings become text, never markup.
 */
function filled(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) made.setAttribute(name, value === true ? "" : `${value}`);
  }
  made.append(...present(children));
  return made;
}

/** @param {Child[]} children */
function present(children) {
  return children.flatMap((child) => {
    if (!child) return [];
    return typeof child === "string" ? document.createTextNode(child) : child;
  });
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Keeps the elements that stay, so that a frame never costs a tap, the focus or typing.
 * One is replaced if its tag or its `data-key` differs.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, ...children) {
  const [old, wanted] = [[...parent.childNodes], present(children)];
  wanted.forEach((next, index) => {
    const now = old[index];
    if (!now) parent.append(next);
    else if (now.isEqualNode(next)) return;
    else if (now instanceof Element && next instanceof Element && alike(now, next)) {
      copyAttributes(next, now);
      patch(now, ...next.childNodes);
    } else now.replaceWith(next);
  });
  for (const extra of old.slice(wanted.length)) extra.remove();
}

/**
 * @param {Element} first
 * @param {Element} second
 */
function alike(first, second) {
  const key = "data-key";
  return first.tagName === second.tagName && first.getAttribute(key) === second.getAttribute(key);
}

/**
 * @param {Element} from
 * @param {Element} to
 */
function copyAttributes(from, to) {
  for (const name of to.getAttributeNames()) {
    if (name !== "open" && !from.hasAttribute(name)) to.removeAttribute(name);
  }
  for (const { name, value } of from.attributes) {
    if (to.getAttribute(name) !== value) to.setAttribute(name, value);
  }
}
