"""Actions and forms for an event's players."""
