"""Creating an event, and changing its settings and scoring."""
