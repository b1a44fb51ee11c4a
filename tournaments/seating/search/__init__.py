"""Local search: improve legal seatings by swapping players, under goals in strict order."""
