"""Pages for starting, playing and replaying any online game."""
