"""Empire Builder in an event: its settings, and results from a cardboard table."""
