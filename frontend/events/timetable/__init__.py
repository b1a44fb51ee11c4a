"""Pages for the timetable, heats and named tables."""
