"""The seating of a team championship: teams of four at tables of four."""
