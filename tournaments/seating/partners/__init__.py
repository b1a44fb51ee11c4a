"""Tables of four at which partners change: seats 1 and 3 play seats 2 and 4."""
