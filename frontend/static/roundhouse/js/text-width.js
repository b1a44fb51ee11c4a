/** How wide text will be, before it is laid out. */

const ruler = document.createElement("canvas").getContext("2d");
const family = getComputedStyle(document.body).fontFamily;
/** @type {Map<string, number>} Every frame lays out every name again, and there may be thousands. */
const widths = new Map();

/** @param {string} text */
export function widthInEms(text, weight = 400) {
  if (!ruler) return text.length;
  const key = `${weight} ${text}`;
  if (!widths.has(key)) {
    ruler.font = `${weight} 100px ${family}`;
    widths.set(key, ruler.measureText(text).width / 100);
  }
  return /** @type {number} */ (widths.get(key));
}
