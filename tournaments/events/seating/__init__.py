"""A round's stored seating. The calculations are in `tournaments.seating`."""
