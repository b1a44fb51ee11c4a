"""Creating, copying, finishing and deleting an event, and its settings."""
