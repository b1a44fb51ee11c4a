/** Seats with the same `side` are partners. */

/**
 * In the order of the sides' first seats. Whoever plays alone is a side of one.
 * @template {{side?: number | null}} Seat
 * @param {Seat[]} seats
 */
export function bySide(seats) {
  /** @type {Map<unknown, Seat[]>} */
  const sides = new Map();
  for (const seat of seats) {
    sides.set(seat.side ?? seat, [...(sides.get(seat.side ?? seat) ?? []), seat]);
  }
  return [...sides.values()];
}

/**
 * @template {{side?: number | null}} Seat
 * @param {Seat[]} seats
 * @param {Seat} own
 */
export function companyOf(seats, own) {
  const others = seats.filter((seat) => seat !== own);
  const isPartner = (/** @type {Seat} */ { side }) => Boolean(side) && side === own.side;
  return {
    partners: others.filter(isPartner),
    opponents: others.filter((seat) => !isPartner(seat)),
  };
}
