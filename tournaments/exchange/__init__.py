"""Getting rosters and results into an event, and standings, seating and results out of it."""
