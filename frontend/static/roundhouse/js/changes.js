/** Applies a `changes` frame. tournaments/live/changes.py describes the format. */

/**
 * Leaves `old` as it was.
 * @param {any} old
 * @param {any} change
 * @returns {any}
 */
export function changed(old, change) {
  if (change === null || typeof change !== "object") return change;
  if (!Array.isArray(change)) {
    const fresh = Object.entries(change).map(([key, each]) => [key, changed(old[key], each)]);
    return { ...old, ...Object.fromEntries(fresh) };
  }
  const [kind, ...steps] = change;
  if (kind === "set") return steps[0];
  return steps.flatMap((step) => {
    if (!Array.isArray(step)) return [step];
    const [from, what] = step;
    return typeof what === "number" ? old.slice(from, from + what) : [changed(old[from], what)];
  });
}
